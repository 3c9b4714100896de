import Bus

/// Single values of the Opp language, for flags and settings.
package enum Literal {
    package static func duration(_ text: String) throws -> Span { try read(text) { try $0.duration() } }

    package static func distance(_ text: String) throws -> Distance {
        try read(text) { try .metres($0.distance().standard) }
    }

    package static func coordinate(_ text: String) throws -> Coordinate {
        try read(text) { scanner in
            guard let point = try scanner.takeCoordinate() else {
                throw scanner.expected("coordinates", "write LAT,LON in degrees, such as 48.4284,-123.3656")
            }
            return point
        }
    }

    /// `22:00-07:00`
    package static func hours(_ text: String) throws -> DailyHours {
        try read(text) { scanner in
            let start = try scanner.clockTime()
            guard scanner.takeMinus() || scanner.take(anyOf: ["to", ".."]) else {
                throw scanner.expected("a second time", "write it as in 22:00-07:00")
            }
            let end = try scanner.clockTime()
            guard start != end else {
                throw scanner.mistake("both ends are the same time", "write two, as in 22:00-07:00")
            }
            return DailyHours(start: start, end: end)
        }
    }

    private static func read<Value>(_ text: String, _ body: (inout Scanner) throws -> Value) throws -> Value {
        var scanner = Scanner(text)
        do {
            let value = try body(&scanner)
            guard scanner.peek == nil else { throw scanner.expected("nothing more", "remove it") }
            return value
        } catch let mistake as Mistake {
            throw Fault("\(mistake.message); \(mistake.suggestion)")
        }
    }
}
