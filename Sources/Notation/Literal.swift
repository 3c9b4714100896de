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
