import Bus
import Text

extension Scanner {
    package mutating func takeMinus() -> Bool { take(anyOf: ["-", "−", "–"]) }

    package mutating func takeWhole() -> Int? {
        takeDigits().map { Int($0) ?? .max }
    }

    /// A number with an optional sign. A comma is a decimal mark only if `decimalComma` says that it can be.
    package mutating func takeNumber(decimalComma: Bool = true) throws(Mistake) -> Double? {
        let before = position
        let start = next
        let sign = take("+") || !takeMinus() ? "" : "-"
        position = next
        var digits = takeDigits() ?? ""
        let mark = character(at: position)
        if mark == "." || (mark == "," && decimalComma && !digits.isEmpty), character(at: position + 1)?.isDigit == true
        {
            position += 1
            let fraction = takeDigits() ?? ""
            if mark == ",", fraction.count == 3, digits.count <= 3, digits != "0" {
                throw mistake(
                    tr("\"\(digits),\(fraction)\" can be read two ways"),
                    tr("write \(digits)\(fraction) or \(digits).\(fraction)"), at: start)
            }
            digits += "." + fraction
        }
        guard !digits.isEmpty else {
            position = before
            return nil
        }
        guard let value = Double(sign + digits + takeExponent()), value.magnitude < 1e15 else {
            throw mistake(tr("this number is too large"), tr("use at most 15 digits"), at: start)
        }
        return value
    }

    private mutating func takeExponent() -> String {
        guard character(at: position) == "e", character(at: position + 1) == "-",
            character(at: position + 2)?.isDigit == true
        else { return "" }
        position += 2
        return "e-" + (takeDigits() ?? "")
    }

    package mutating func number(example: String) throws(Mistake) -> Double {
        guard let value = try takeNumber() else { throw expected(tr("a number"), tr("write one such as \(example)")) }
        return value
    }

    package mutating func takeUnit<Unit: MeasureUnit>(_: Unit.Type) -> Unit? {
        // "5 in the last 3d" has no inches in it.
        isAt("in the") ? nil : Unit.allCases.first { take(anyOf: $0.spellings) }
    }

    /// A number and its unit. Without one it is in `bare`, if that is given.
    package mutating func measure<Unit: MeasureUnit>(bare: Unit?, example: String) throws(Mistake) -> Measure<Unit> {
        try writtenMeasure(bare: bare, example: example).measure
    }

    /// The same, and whether the unit was left out.
    package mutating func writtenMeasure<Unit: MeasureUnit>(bare: Unit?, example: String) throws(Mistake) -> (
        measure: Measure<Unit>, isBare: Bool
    ) {
        let amount = try number(example: example)
        let touchesText = character(at: position)?.isLetter == true
        if Unit.self == TemperatureUnit.self { _ = take(anyOf: ["degrees", "degree", "°", "º"]) }
        let written = takeUnit(Unit.self)
        guard let unit = written ?? (touchesText && peek?.isLetter == true ? nil : bare) else {
            throw expected(tr("a unit"), tr("use \(Unit.allCases.map { $0.spellings[0] }.listed(tr("or")))"))
        }
        return (Measure(amount, unit), written == nil)
    }

    package mutating func distance() throws(Mistake) -> Measure<LengthUnit> {
        let start = next
        let length: Measure<LengthUnit> = try measure(bare: nil, example: "500m")
        guard (1...4e7).contains(length.standard) else {
            throw mistake(tr("a distance must be from 1m to 40000km"), tr("write one such as 500m"), at: start)
        }
        return length
    }

    private static let durationUnits: [(seconds: Double, spellings: [String])] = [
        (1, ["s", "sec", "secs", "second", "seconds"]), (60, ["min", "m", "mins", "minute", "minutes"]),
        (3600, ["h", "hr", "hrs", "hour", "hours"]), (86400, ["d", "day", "days"]), (604_800, ["w", "week", "weeks"]),
    ]

    package mutating func duration() throws(Mistake) -> Span {
        let start = next
        var seconds = 0.0
        repeat {
            guard peek?.isDigit == true, let count = try takeNumber() else {
                throw expected(tr("a duration"), tr("write one such as 45min, 2h or 3d"))
            }
            guard let unit = Self.durationUnits.first(where: { take(anyOf: $0.spellings) }) else {
                if let days = [("month", 30.0), ("year", 365)].first(where: { upcoming.folded.hasPrefix($0.0) })?.1 {
                    throw mistake(
                        tr("months and years have no fixed length"),
                        tr(
                            "write \((count * days).shortText)d, or make it a chore: \"; again \(count.shortText) \(upcoming) after done\""
                        ))
                }
                throw expected(
                    tr("a unit of time"), like: Self.durationUnits.flatMap(\.spellings).filter { $0.count > 3 },
                    tr("use s, min, h or d, as in \(count.shortText)min"))
            }
            seconds += count * unit.seconds
        } while peek?.isDigit == true
        guard seconds <= Double(Span.longest.seconds) else {
            throw mistake(tr("this duration is too long"), tr("the longest is \(Span.longest)"), at: start)
        }
        return .seconds(Int(seconds.rounded()))
    }

    /// `LAT,LON`, or nil if no number comes next. Decimal commas need a space or `;` between the two.
    package mutating func takeCoordinate() throws(Mistake) -> Coordinate? {
        let start = next
        guard let (lat, lon) = try takePair() else { return nil }
        do { return try Coordinate(lat: lat, lon: lon) } catch {
            throw mistake("\(error)", tr("write LAT,LON in degrees, such as 48.4284,-123.3656"), at: start)
        }
    }

    private mutating func takePair() throws(Mistake) -> (Double, Double)? {
        if let pair = takeCommaDecimalPair() { return pair }
        var copy = self
        guard let lat = try copy.takeDegrees(negative: "S", positive: "N"), copy.take(",") else { return nil }
        guard let lon = try copy.takeDegrees(negative: "W", positive: "E") else {
            throw copy.expected(tr("a longitude"), tr("write LAT,LON in degrees, such as 48.4284,-123.3656"))
        }
        if copy.peek == "," {
            throw mistake(
                tr("these coordinates have too many commas"), tr("use decimal points, as in 48.4284,-123.3656"))
        }
        self = copy
        return (lat, lon)
    }

    private mutating func takeDegrees(negative: String, positive: String) throws(Mistake) -> Double? {
        guard let value = try takeNumber(decimalComma: false) else { return nil }
        _ = take("°")
        return take(positive) || !take(negative) ? value : -abs(value)
    }

    private mutating func takeCommaDecimalPair() -> (Double, Double)? {
        var copy = self
        guard let lat = copy.takeCommaDecimal() else { return nil }
        _ = copy.take(anyOf: [",", ";"])
        guard let lon = copy.takeCommaDecimal() else { return nil }
        self = copy
        return (lat, lon)
    }

    private mutating func takeCommaDecimal() -> Double? {
        let sign = takeMinus() ? "-" : ""
        guard let whole = takeDigits(), character(at: position) == ",",
            character(at: position + 1)?.isDigit == true, take(","), let fraction = takeDigits()
        else { return nil }
        return Double("\(sign)\(whole).\(fraction)")
    }
}
