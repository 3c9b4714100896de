import Bus
import Daemon
import Fetching
import HTTP
import Settings
import Text

let usage = Usage(
    "sensor-snow", summary: "Publishes each resort's snow depth and last 24 hours' fall as snow/NAME",
    flags: Plugin.flags,
    details:
        "A resort is the setting snow.NAME = LAT,LON,METRES. The values are Open-Meteo's model, not the resort's report."
)

func summary(depth: Double?, fresh: Double?, at name: String) -> String {
    let resort = name.split(separator: "-").map { String($0).capitalised }.joined(separator: " ")
    let all = (depth ?? 0).shortText
    guard let fresh, fresh > 0 || depth == nil else { return tr("\(all) cm of snow at \(resort)") }
    guard depth != nil else { return tr("\(fresh.shortText) cm of new snow at \(resort)") }
    return tr("\(fresh.shortText) cm of new snow at \(resort), and \(all) cm in all")
}

func reading(of name: String, in reply: JSON, at now: Instant) throws -> JSONObject {
    let hourly: JSONObject = try JSONObject(json: reply).required("hourly")
    let ages = try hourly.required("time", as: [Int].self).map { now - Instant(seconds: $0) }
    func values(_ variable: String, within span: Span) throws -> [Double] {
        try zip(ages, hourly.optional(variable, as: [JSON].self) ?? []).filter { $0.0 >= .zero && $0.0 < span }
            .compactMap { try? Double(json: $0.1) }.filter { (0...1000).contains($0) }
    }
    // The depth is in metres. Snowfall is in centimetres, for the hour before its time.
    let depth = try values("snow_depth", within: .hours(3)).last.map { (100 * $0).rounded() }
    let falls = try values("snowfall", within: .hours(24))
    let fresh = falls.count == 24 ? falls.reduce(0, +).rounded(places: 1) : nil
    guard depth != nil || fresh != nil else { throw Fault("it has no values") }
    return JSONObject([
        "depth_cm": depth, "fresh_cm": fresh,
        "summary": inUserLanguage { summary(depth: depth, fresh: fresh, at: name) },
        "credit": "Weather data by Open-Meteo.com",
    ])
}

Program.run(usage) { arguments in
    let plugin = Plugin(
        "snow", checking: [Setting.resort], hint: "not set up: run \"opp config set snow.NAME LAT,LON,METRES\""
    ) { context in
        let base = try context.config.optional(.snowURL) ?? "https://api.open-meteo.com"
        return try context.config.values(under: "snow.", Resort.init).map { name, resort in
            var query = [
                ("latitude", resort.position.lat.shortText), ("longitude", resort.position.lon.shortText),
                ("hourly", "snow_depth,snowfall"), ("past_hours", "25"), ("forecast_hours", "2"),
                ("timeformat", "unixtime"),
            ]
            // The cache goes by the whole address, so the order of its parts must stay.
            if let elevation = resort.elevation { query.insert(("elevation", String(elevation)), at: 2) }
            let request = Request(base + "/v1/forecast", query: query, timeout: context.timeout)
            return Source("snow/\(name)", of: request.url, every: .hours(1), lasting: .hours(6)) { _ in
                try request.json { try reading(of: name, in: $0, at: Timestamp.now.instant) }
            }
        }
    }
    try plugin.run(arguments)
}
