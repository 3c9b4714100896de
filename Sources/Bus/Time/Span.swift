/// A length of time in whole seconds.
package struct Span: Sendable, Hashable, Comparable {
    package var seconds: Int

    package static func seconds(_ count: Int) -> Span { Span(seconds: count) }
    package static func minutes(_ count: Int) -> Span { Span(seconds: count * 60) }
    package static func hours(_ count: Int) -> Span { Span(seconds: count * 3600) }
    package static func days(_ count: Int) -> Span { Span(seconds: count * 86400) }

    package static let zero = seconds(0)
    /// The longest span that input can give: a century.
    package static let longest = days(36500)

    package static func < (left: Self, right: Self) -> Bool { left.seconds < right.seconds }
    package static func - (left: Self, right: Self) -> Self { seconds(left.seconds - right.seconds) }
    package static func + (left: Self, right: Self) -> Self { seconds(left.seconds + right.seconds) }

    /// Anything under a minute stays as it is.
    package var roundedToMinutes: Span { abs(seconds) < 60 ? self : .minutes((seconds + 30) / 60) }

    package var duration: Duration { .seconds(seconds) }

    /// The two largest units, for people: "3 h 20 min".
    package var spoken: String {
        let parts = self.parts.prefix(2).map { "\($0.count) \($0.unit)" }
        return parts.joined(separator: " ")
    }

    private var parts: [(count: Int, unit: String)] {
        let total = abs(seconds)
        let all = [(total / 86400, "d"), (total / 3600 % 24, "h"), (total / 60 % 60, "min"), (total % 60, "s")]
        return total == 0 ? [(0, "s")] : all.filter { $0.0 > 0 }
    }
}

extension Span: CustomStringConvertible {
    /// The length as the Opp language writes it: "1h30min".
    package var description: String { parts.map { "\($0.count)\($0.unit)" }.joined() }
}

extension Span: JSONValue {
    package init(json: JSON) throws {
        guard case .number(let count) = json, count >= 0 else { throw json.isNot("a number of seconds, 0 or more") }
        self = .seconds(Int(min(count.rounded(.up), Double(Self.longest.seconds))))
    }

    package var json: JSON { seconds.json }
}

extension Span: Codable {
    package init(from decoder: any Decoder) throws {
        try self.init(json: .number(decoder.singleValueContainer().decode(Double.self)))
    }

    package func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(seconds)
    }
}
