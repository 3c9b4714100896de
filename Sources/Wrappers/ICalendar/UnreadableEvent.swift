import Bus
import Text

/// What can still be told of a VEVENT that cannot be read.
struct UnreadableEvent {
    /// No zone is further from UTC than this.
    private static let slack = Span.hours(14)

    private let properties: [String: [Component.Property]]

    init(_ properties: [String: [Component.Property]]) { self.properties = properties }

    /// The time in which it may make the user busy. Nil if it cannot.
    var span: Interval? {
        let isFree = text("TRANSP").hasPrefix("TRANSPARENT") || text("X-MICROSOFT-CDO-BUSYSTATUS") == "FREE"
        guard !isFree, text("STATUS") != "CANCELLED", !text("DTSTART").isEmpty || !text("DTEND").isEmpty else {
            return nil
        }
        let ends = ["DTSTART", "DTEND"].compactMap { Self.span(of: text($0)) }
        guard let from = ends.map(\.from).min(), var to = ends.map(\.to).max() else {
            return Interval(from: Instant(seconds: 0), to: .never)
        }
        if let length = try? EventLength(text("DURATION")) { to = to + .seconds(length.seconds) }
        if !text("RRULE").isEmpty || !text("RDATE").isEmpty {
            let until = text("RRULE").split(separator: "UNTIL=").dropFirst().first.flatMap { Self.span(of: String($0)) }
            to = until.map { max(to, $0.to + (to - from)) } ?? .never
        }
        return Interval(from: from, to: to)
    }

    /// libical removes a value that it cannot read, and quotes it at the end of its complaint.
    private func text(_ name: String) -> String {
        let complaint = properties["X-LIC-ERROR"]?.first { $0.value.contains(" \(name) property") }
        let value = properties[name]?.first?.value ?? complaint?.value.split(separator: ": ").last.map(String.init)
        return value?.uppercased() ?? ""
    }

    /// The day, the month or the year that a text starts with, in any zone.
    private static func span(of text: String) -> Interval? {
        let digits = text.filter { $0 != "-" }.prefix { $0.isASCII && $0.isNumber }
        guard digits.count >= 4, let year = Int(digits.prefix(4)), year >= 1600 else { return nil }
        let month = Int(digits.dropFirst(4).prefix(2)) ?? 0
        var days = Day(year: year, month: 1, day: 1)..<Day(year: year + 1, month: 1, day: 1)
        if digits.count >= 8,
            let day = Day(checkingYear: year, month: month, day: Int(digits.dropFirst(6).prefix(2)) ?? 0)
        {
            days = day..<day.advanced(by: 1)
        } else if let first = Day(checkingYear: year, month: month, day: 1) {
            days = first..<first.advanced(by: 32)
        }
        return Interval(
            from: Instant(seconds: days.lowerBound.startSeconds) - slack,
            to: Instant(seconds: days.upperBound.startSeconds) + slack)
    }
}
