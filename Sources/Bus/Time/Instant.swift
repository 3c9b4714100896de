/// A whole second, counted from 1970-01-01T00:00:00Z. Conditions change only on whole seconds.
@usableFromInline
package struct Instant: Sendable, Hashable, Comparable {
    @usableFromInline package var seconds: Int

    @inlinable package init(seconds: Int) { self.seconds = seconds }

    /// Later than any time that a line can carry, and far enough from overflow to add a `Span` to.
    @inlinable package static var never: Instant { Instant(seconds: 1 << 50) }

    package static func + (instant: Self, span: Span) -> Self { Self(seconds: instant.seconds + span.seconds) }
    package static func - (instant: Self, span: Span) -> Self { Self(seconds: instant.seconds - span.seconds) }
    package static func - (left: Self, right: Self) -> Span { .seconds(left.seconds - right.seconds) }
}

extension Instant: JSONValue, CustomStringConvertible {
    package init(json: JSON) throws { self = try Timestamp(json: json).instant }
    package var json: JSON { .string(storable.description) }

    /// The nearest time that can be read back, which is one whose year has four digits.
    private var storable: Instant {
        Instant(
            seconds: min(max(seconds, Timestamp.fourDigitYears.lowerBound), Timestamp.fourDigitYears.upperBound - 1))
    }
    @usableFromInline package var description: String { Timestamp(self).description }
    /// "20270301T080000Z", as in iCalendar and in names of files.
    package var compact: String { description.filter { !"-:".contains($0) } }
}

extension Instant: Codable {
    @usableFromInline package init(from decoder: any Decoder) throws {
        try self.init(json: .string(decoder.singleValueContainer().decode(String.self)))
    }

    @usableFromInline package func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(storable.description)
    }
}

/// The engine compares these more than it does anything else. The generic forms would be calls into this module.
extension Instant {
    @inlinable package static func == (left: Self, right: Self) -> Bool { left.seconds == right.seconds }
    @inlinable package static func < (left: Self, right: Self) -> Bool { left.seconds < right.seconds }
    @inlinable package static func <= (left: Self, right: Self) -> Bool { left.seconds <= right.seconds }
    @inlinable package static func > (left: Self, right: Self) -> Bool { left.seconds > right.seconds }
    @inlinable package static func >= (left: Self, right: Self) -> Bool { left.seconds >= right.seconds }
}
