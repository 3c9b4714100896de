/// A JSON value.
public enum JSON: Sendable, Equatable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([JSON])
    case object(JSONObject)
}

/// A JSON object that keeps its members in order, so that the same data always gives the same bytes.
public struct JSONObject: Sendable, Equatable, ExpressibleByDictionaryLiteral {
    package struct Member: Sendable, Equatable {
        package var key: String
        package var value: JSON

        package init(key: String, value: JSON) {
            self.key = key
            self.value = value
        }
    }

    package var members: [Member]

    public init(dictionaryLiteral members: (String, JSON)...) {
        self.members = members.map(Member.init)
    }

    package init(members: [Member]) {
        self.members = members
    }

    public var keys: [String] { members.map(\.key) }

    package static func + (left: Self, right: Self) -> Self { Self(members: left.members + right.members) }

    package func setting(_ key: String, to value: JSON?) -> Self {
        var changed = self
        changed[key] = value
        return changed
    }

    /// Where a key is repeated, the last one counts.
    public subscript(key: String) -> JSON? {
        get {
            // Lengths are compared first, since that is far cheaper.
            let length = key.utf8.count
            for index in members.indices.reversed()
            where members[index].key.utf8.count == length && members[index].key == key {
                return members[index].value
            }
            return nil
        }
        set {
            let position = members.firstIndex { $0.key == key } ?? members.endIndex
            members.removeAll { $0.key == key }
            if let newValue { members.insert(Member(key: key, value: newValue), at: position) }
        }
    }
}

extension JSON: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral,
    ExpressibleByStringLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    public init(booleanLiteral value: Bool) { self = .bool(value) }
    public init(integerLiteral value: Int) { self = .number(Double(value)) }
    public init(floatLiteral value: Double) { self = .number(value) }
    public init(stringLiteral value: String) { self = .string(value) }
    public init(arrayLiteral elements: JSON...) { self = .array(elements) }
    public init(dictionaryLiteral members: (String, JSON)...) {
        self = .object(JSONObject(members: members.map(JSONObject.Member.init)))
    }
}
