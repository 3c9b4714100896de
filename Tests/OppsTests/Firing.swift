import Bus
import Opps
import TestSupport
import Zones

/// The alerts of some Opps over a log, whose lines are `TIME TOPIC [DATA]`. A time without a date is on 2027-03-01, UTC.
func alerts(_ opps: String, zone: String = "UTC", _ log: String...) throws -> [(at: Instant, alert: Alert)] {
    var engine = try Engine(
        settings: EngineSettings(zone: Zone(named: zone)), file: OppsFile(parsing: opps, file: "test"))
    return try log.flatMap { try engine.feed($0) }
}

extension Engine {
    @discardableResult
    mutating func feed(_ entry: String) throws -> [(at: Instant, alert: Alert)] {
        try effects(of: entry).compactMap { if case .alert(let alert, let time) = $0 { (time, alert) } else { nil } }
    }

    mutating func effects(of entry: String, id: String? = nil) throws -> [Effect] {
        let parts = entry.split(separator: " ", maxSplits: 2).map(String.init)
        let data = try JSON(parsing: parts.count > 2 ? parts[2] : "{}")
        let line = try Line(at: Timestamp(time(parts[0])), topic: parts[1], data: try? JSONObject(json: data), id: id)
        return try Message(line).map { handle($0) } ?? []
    }
}

func time(_ text: String) throws -> Instant {
    let full = text.contains("T") ? text : "03-01T" + text
    return try instant("2027-\(full)\(full.count == 11 ? ":00" : "")Z")
}

extension [(at: Instant, alert: Alert)] {
    /// "08:00 Name", with the date where it is not 2027-03-01.
    var brief: [String] {
        map { at, alert in
            let text = at.description.dropFirst(5).dropLast().replacing("03-01T", with: "")
            return
                "\(text.hasSuffix(":00") ? text.dropLast(3) : text) \(alert.opp ?? alert.kind)\(alert.due == nil ? "" : " late")"
        }
    }
}
