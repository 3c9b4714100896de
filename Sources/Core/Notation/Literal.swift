import Bus
import Text

/// Single values of the Opp language, for flags and settings.
package enum Literal {
    package static func duration(_ text: String) throws -> Span { try read(text) { try $0.duration() } }

    /// A duration, where a bare number means minutes.
    package static func minutesOrDuration(_ text: String) throws -> Span {
        try duration(Int(text) == nil ? text : text + "min")
    }

    package static func distance(_ text: String) throws -> Distance {
        try read(text) { try .metres($0.distance().standard) }
    }

    package static func coordinate(_ text: String) throws -> Coordinate {
        try read(text) { scanner in
            guard let point = try scanner.takeCoordinate() else {
                throw scanner.expected(tr("coordinates"), tr("write LAT,LON in degrees, such as 48.4284,-123.3656"))
            }
            return point
        }
    }

    /// The time since midnight.
    package static func clockTime(_ text: String) throws -> Span { try read(text) { try $0.clockTime() } }

    package static func count(_ text: String, in range: ClosedRange<Int>) throws -> Int {
        guard let count = Int(text.trimmed), range.contains(count) else {
            throw text.json.isNot(tr("a whole number from \(range.lowerBound) to \(range.upperBound)"))
        }
        return count
    }

    /// `22:00-07:00`
    package static func hoursOrOff(_ text: String) throws -> DailyHours? {
        try text.folded == "off" ? nil : hours(text)
    }

    package static func hours(_ text: String) throws -> DailyHours {
        try read(text) { scanner in
            let start = try scanner.clockTime()
            guard scanner.takeMinus() || scanner.take(anyOf: ["to", ".."]) else {
                throw scanner.expected(tr("a second time"), tr("write it as in 22:00-07:00"))
            }
            let end = try scanner.clockTime()
            guard start != end else {
                throw scanner.mistake(tr("both ends are the same time"), tr("write two, as in 22:00-07:00"))
            }
            return DailyHours(start: start, end: end)
        }
    }

    private static func read<Value>(_ text: String, _ body: (inout Scanner) throws -> Value) throws -> Value {
        var scanner = Scanner(text)
        do {
            let value = try body(&scanner)
            guard scanner.peek == nil else { throw scanner.expected(tr("nothing more"), tr("remove it")) }
            return value
        } catch let mistake as Mistake {
            throw Fault("\(mistake.message); \(mistake.suggestion)")
        }
    }
}
