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

    /// Nil for an object in a parsed document.
    private var given: [Member]?
    private var parsed = ParsedValue.unused

    public init(dictionaryLiteral members: (String, JSON)...) {
        given = members.map(Member.init)
    }

    package init(members: [Member]) {
        given = members
    }

    init(_ parsed: ParsedValue) {
        self.parsed = parsed
    }

    /// Those of a parsed object are made at each call.
    package var members: [Member] { given ?? parsed.members }

    public var keys: [String] { members.map(\.key) }

    public static func == (left: Self, right: Self) -> Bool { left.members == right.members }

    package static func + (left: Self, right: Self) -> Self { Self(members: left.members + right.members) }

    package func setting(_ key: String, to value: JSON?) -> Self {
        var changed = self
        changed[key] = value
        return changed
    }

    /// As `optional`, for a time.
    func time(_ key: String) throws -> Timestamp? {
        if given == nil, let time = parsed.time(key) { return time }
        return try optional(key)
    }

    /// As `required`, for a time.
    func instant(_ key: String) throws -> Instant { try time(key)?.instant ?? required(key) }

    /// Where a key is repeated, the last one counts.
    public subscript(key: String) -> JSON? {
        get {
            guard let given else { return parsed.member(key) }
            return given.last { $0.key == key }?.value
        }
        set {
            var members = members
            let position = members.firstIndex { $0.key == key } ?? members.endIndex
            members.removeAll { $0.key == key }
            if let newValue { members.insert(Member(key: key, value: newValue), at: position) }
            self = Self(members: members)
        }
    }
}
