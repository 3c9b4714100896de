import Bus

/// The scale that `aqi` is on.
enum AirIndex: String, Keyword {
    case european, us
}

/// Open-Meteo's hours of air quality, and the reading that they make.
struct AirReport {
    private static let credit = "Air quality by Copernicus (CAMS) and Open-Meteo.com"
    private static let pollens = ["alder", "birch", "grass", "mugwort", "olive", "ragweed"].map { $0 + "_pollen" }
    private static let particles = ["pm2_5", "pm10"]

    /// Nine variables for five days count as one call.
    static func query(for index: AirIndex, at position: Coordinate) -> [(String, String)] {
        [
            ("latitude", position.lat.shortText), ("longitude", position.lon.shortText),
            ("hourly", ([index.rawValue + "_aqi"] + particles + pollens).joined(separator: ",")),
            ("forecast_days", "5"), ("timeformat", "unixtime"),
        ]
    }

    /// Earliest first. An hour with no value at all is left out.
    private let hours: [(span: Interval, fields: JSONObject)]

    init(_ reply: JSON, index: AirIndex) throws {
        let hourly: JSONObject = try JSONObject(json: reply).required("hourly")
        hours = try hourly.required("time", as: [Int].self).enumerated().compactMap { position, time in
            func value(_ name: String) -> Double? {
                guard case .array(let values) = hourly[name], position < values.count,
                    case .number(let value) = values[position]
                else { return nil }
                return value >= 0 ? value : nil
            }
            var fields = JSONObject([
                "aqi": value(index.rawValue + "_aqi"), "pollen": Self.pollens.compactMap(value).max(),
            ])
            for name in Self.pollens + Self.particles { fields[name] = value(name)?.json }
            let start = Instant(seconds: time)
            return fields.members.isEmpty ? nil : (Interval(from: start, to: start + .hours(1)), fields)
        }
    }

    /// The present hour's values, with all hours from that one on as `foreseen`.
    func reading(at now: Instant) throws -> JSONObject {
        guard let present = hours.first(where: { $0.span.contains(now) }) else {
            throw Fault("it has no values for this hour")
        }
        let foreseen = hours.filter { $0.span.to > now }.map { $0.span.data + $0.fields }
        return present.fields + JSONObject(["credit": Self.credit, "foreseen": foreseen])
    }
}
