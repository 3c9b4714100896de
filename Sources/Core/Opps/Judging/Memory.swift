import Bus

/// What an Opp's conditions remember from one judgement to the next, in the order in which a walk meets them.
struct Memory: Sendable, Equatable {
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

extension Memory: Payload {
    init(data: JSONObject) throws {
        spells = try data.required("spells", as: [JSON].self).map(TruthHistory.init(decoding:))
        occurrences = try data.required("occurrences", as: [JSON].self).map { try $0 == .null ? nil : Int(json: $0) }
        nearby = try data.required("nearby", as: JSONObject.self).dictionary()
        delays = try data.optional("delays", as: JSONObject.self)?.dictionary()
        lingersUntil = try data.optional("lingersUntil")
        departures = try data.optional("departures", as: JSONObject.self)?.dictionary()
    }

    var data: JSONObject {
        JSONObject([
            "delays": delays.map(JSONObject.init(sorting:)), "departures": departures.map(JSONObject.init(sorting:)),
            "lingersUntil": lingersUntil, "nearby": JSONObject(sorting: nearby),
            "occurrences": occurrences.map { $0?.json ?? .null }, "spells": spells.map(\.encoded),
        ])
    }
}

extension JSONObject {
    fileprivate init<Key: LosslessStringConvertible, Value: JSONValue>(sorting dictionary: [Key: Value]) {
        let members = dictionary.map { Member(key: $0.key.description, value: $0.value.json) }
        self.init(members: members.sorted { $0.key < $1.key })
    }

    fileprivate func dictionary<Key: LosslessStringConvertible, Value: JSONValue>() throws -> [Key: Value] {
        var values: [Key: Value] = [:]
        for member in members {
            guard let key = Key(member.key) else { throw Fault("\"\(member.key)\" is not a number") }
            values[key] = try Value(json: member.value)
        }
        return values
    }
}
