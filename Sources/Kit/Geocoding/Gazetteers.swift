import Bus
import HTTP
import Settings
import Text

struct OpenMeteoTowns: Gazetteer {
    let url: String

    /// The service picks by what follows a comma, and takes a state's abbreviation before a country's code.
    func request(for words: String, timeout: Span) -> Request {
        let language = String(Catalogue.userLanguage.prefix(2))
        return Request(
            url + "/v1/search", query: [("name", words), ("count", "50"), ("language", language)], timeout: timeout)
    }

    func matches(in reply: JSON, for words: String) throws -> [Match] {
        let all: [JSONObject] = try JSONObject(json: reply).optional("results") ?? []
        // Two letters may be a state or a country, so only the service or the user can tell what they mean.
        let regions = words.split(separator: ",").dropFirst().map(\.trimmed.folded).filter { $0.count > 2 }
        let fitting = all.filter { town in
            let names = town.texts("admin1", "admin2", "country", "country_code").map(\.folded)
            let initials = names.map { String($0.split(separator: " ").compactMap(\.first)) }
            return regions.allSatisfy((names + initials).contains)
        }
        // The service leaves out a value that is zero.
        func degrees(_ town: JSONObject, _ key: String) throws -> Double {
            guard town["latitude"] != nil || town["longitude"] != nil else { return try town.required(key) }
            return try town.optional(key) ?? 0
        }
        return try (fitting.isEmpty ? all : fitting).map {
            try Match(
                label: $0.texts("name", "admin1", $0["country"] == nil ? "country_code" : "country").joined(
                    separator: ", "),
                position: Coordinate(lat: degrees($0, "latitude"), lon: degrees($0, "longitude")),
                credit: "Location data by Open-Meteo.com and GeoNames", isTown: true)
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
                credit: "Location data by OpenWeather (openweathermap.org)", isTown: true)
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
                credit: found.texts("licence").first ?? "Data © OpenStreetMap contributors",
                isTown: found.texts("addresstype").contains(
                    where: ["city", "town", "village", "municipality"].contains))
        }
    }
}
