import Bus

/// What an Opp's conditions remember from one judgement to the next, in the order in which a walk meets them.
struct Memory: Sendable, Equatable, Codable {
    var spells: [TruthHistory] = []
    /// For each moment that is true, which occurrence of it.
    var occurrences: [Int?] = []
    /// The last value of each condition that has a `memoryKey`, by that key. Its name is part of the stored form.
    var nearby: [String: Bool] = [:]
    /// For each delayed moment, by its slot, the starts of the moments that it is still to follow.
    var delays: [Int: [Instant]]?
    /// The moments in `occurrences` last until then, while the rest of the WHEN is unknown.
    var lingersUntil: Instant?
    /// For each coming outing, by its key, when it is time to leave. A time that has come stays as it is.
    var departures: [String: Instant]?
}

/// Every Opp with a moment has `occurrences`, so a memory of those alone is spared the cost of `Codable`.
extension Memory: Payload {
    init(data: JSONObject) throws {
        guard data.members.count == 3, data["nearby"] == [:], data["spells"] == [] else {
            try self.init(decoding: data.json)
            return
        }
        let stored: [JSON] = try data.required("occurrences")
        self.init(occurrences: try stored.map { try $0 == .null ? nil : Int(json: $0) })
    }

    var data: JSONObject {
        guard self == Memory(occurrences: occurrences) else { return encoded }
        return ["nearby": [:], "occurrences": .array(occurrences.map { $0?.json ?? .null }), "spells": []]
    }
}
