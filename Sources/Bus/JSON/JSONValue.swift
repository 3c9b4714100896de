import Text

/// A type with a JSON form. Reading names the field at fault, which `Codable`'s errors do not do in users' words.
package protocol JSONValue {
    init(json: JSON) throws
    var json: JSON { get }
}

/// A type whose JSON form is an object.
package protocol Payload: JSONValue {
    init(data: JSONObject) throws
    var data: JSONObject { get }
}

extension Payload {
    package init(json: JSON) throws { try self.init(data: JSONObject(json: json)) }
    package var json: JSON { .object(data) }
}

extension JSON: JSONValue {
    package init(json: JSON) { self = json }
    package var json: JSON { self }

    package func isNot(_ expected: String) -> Fault {
        Fault(tr("\(description.shortened(to: 40)) is not \(expected)"))
    }
}

extension JSONObject: JSONValue {
    /// An object of the fields that are not nil.
    package init(_ fields: KeyValuePairs<String, (any JSONValue)?>) {
        var members: [Member] = []
        members.reserveCapacity(fields.count { $0.value != nil })
        for case (let key, let value?) in fields { members.append(Member(key: key, value: value.json)) }
        self.init(members: members)
    }

    package init(json: JSON) throws {
        guard case .object(let object) = json else { throw json.isNot("an object") }
        self = object
    }

    package var json: JSON { .object(self) }

    /// A field that may be absent or null.
    package func optional<Value: JSONValue>(_ key: String, as type: Value.Type = Value.self) throws -> Value? {
        guard let value = self[key] else { return nil }
        if case .null = value { return nil }
        do { return try Value(json: value) } catch { throw Fault("\(key): \(error)") }
    }

    /// An id, which other programs write as a text or as a whole number.
    package func optionalID(_ key: String) throws -> String? {
        try (try? optional(key, as: Int.self)).map(String.init) ?? optional(key)
    }

    package func required<Value: JSONValue>(_ key: String, as type: Value.Type = Value.self) throws -> Value {
        guard let value = try optional(key, as: type) else { throw Fault("\"\(key)\" is missing") }
        return value
    }

    package func optional(_ key: String, in range: ClosedRange<Double>) throws -> Double? {
        guard let value = try optional(key, as: Double.self) else { return nil }
        guard range.contains(value) else {
            throw Fault(
                "\(key): \(value.shortText) is not between \(range.lowerBound.shortText) and \(range.upperBound.shortText)"
            )
        }
        return value
    }

    package func required(_ key: String, in range: ClosedRange<Double>) throws -> Double {
        try optional(key, in: range) ?? required(key)
    }
}

extension String: JSONValue {
    package init(json: JSON) throws {
        guard case .string(let value) = json else { throw json.isNot("text") }
        self = value
    }

    package var json: JSON { .string(self) }
}

extension Bool: JSONValue {
    package init(json: JSON) throws {
        guard case .bool(let value) = json else { throw json.isNot("true or false") }
        self = value
    }

    package var json: JSON { .bool(self) }
}

extension Double: JSONValue {
    package init(json: JSON) throws {
        guard case .number(let value) = json else { throw json.isNot("a number") }
        self = value
    }

    package var json: JSON { .number(self) }
}

extension Int: JSONValue {
    package init(json: JSON) throws {
        guard case .number(let number) = json, number.magnitude <= 1e15, let value = Int(exactly: number) else {
            throw json.isNot("a whole number")
        }
        self = value
    }

    package var json: JSON { .number(Double(self)) }
}

extension Array: JSONValue where Element: JSONValue {
    package init(json: JSON) throws {
        guard case .array(let elements) = json else { throw json.isNot("a list") }
        self.init()
        reserveCapacity(elements.count)
        for element in elements {
            do { try append(Element(json: element)) } catch { throw Fault("item \(count + 1): \(error)") }
        }
    }

    /// A key path would be made anew at each call, since the element is generic.
    package var json: JSON { .array(map { $0.json }) }
}

/// One of a fixed set of words.
package protocol Keyword: JSONValue, CaseIterable, RawRepresentable<String>, Sendable {}

extension Keyword {
    package init(json: JSON) throws {
        guard case .string(let word) = json, let value = Self(rawValue: word) ?? Self(rawValue: word.lowercased())
        else {
            throw json.isNot(Self.choices)
        }
        self = value
    }

    package var json: JSON { .string(rawValue) }

    package static var choices: String { allCases.map(\.rawValue).listed(tr("or")) }
}
