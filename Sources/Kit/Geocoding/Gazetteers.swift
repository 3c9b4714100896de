import Bus
import HTTP
import Text

struct OpenMeteoTowns: Gazetteer {
    let url: String

    /// It matches the name alone, so what follows a comma is used to pick among its answers.
    func request(for words: String, timeout: Span) -> Request {
        Request(
            url + "/v1/search", query: [("name", words.prefix { $0 != "," }.trimmed), ("count", "50")], timeout: timeout
        )
    }

    func matches(in reply: JSON, for words: String) throws -> [Match] {
        let all: [JSONObject] = try JSONObject(json: reply).optional("results") ?? []
        let regions = words.split(separator: ",").dropFirst().map(\.trimmed.folded)
        let fitting = all.filter { town in
            let names = town.texts("admin1", "admin2", "country", "country_code").map(\.folded)
            let initials = names.map { String($0.split(separator: " ").compactMap(\.first)) }
            return regions.allSatisfy((names + initials).contains)
        }
        return try (fitting.isEmpty ? all : fitting).map {
            try Match(
                label: $0.texts("name", "admin1", $0["country"] == nil ? "country_code" : "country").joined(
                    separator: ", "),
                position: Coordinate(lat: $0.required("latitude"), lon: $0.required("longitude")),
                credit: "Location data by Open-Meteo.com and GeoNames")
        }
    }
}

struct OpenWeatherMapTowns: Gazetteer {
    let url: String
    let key: String

    func request(for words: String, timeout: Span) -> Request {
        Request(url + "/geo/1.0/direct", query: [("q", words), ("limit", "5"), ("appid", key)], timeout: timeout)
    }

    func matches(in reply: JSON, for words: String) throws -> [Match] {
        try [JSONObject](json: reply).map {
            try Match(
                label: $0.texts("name", "state", "country").joined(separator: ", "), position: Coordinate(data: $0),
                credit: "Location data by OpenWeather (openweathermap.org)")
        }
    }
}

struct Nominatim: Gazetteer {
    let url: String

    func request(for words: String, timeout: Span) -> Request {
        Request(
            url.hasSuffix("/search") ? url : url + "/search", query: [("q", words), ("format", "jsonv2")],
            timeout: timeout)
    }

    func matches(in reply: JSON, for words: String) throws -> [Match] {
        try [JSONObject](json: reply).map { found in
            func degrees(_ key: String) throws -> Double {
                try found.texts(key).first.flatMap(Double.init) ?? found.required(key)
            }
            return try Match(
                label: found.required("display_name"), position: Coordinate(lat: degrees("lat"), lon: degrees("lon")),
                credit: found.texts("licence").first ?? "Data © OpenStreetMap contributors")
        }
    }
}
