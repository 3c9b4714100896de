import Bus
import Text

package protocol MeasureUnit: Sendable, Equatable, CaseIterable {
    /// The first is the one that is printed.
    var spellings: [String] { get }
    /// The amount in the unit that readings use.
    func standard(_ amount: Double) -> Double
}

extension MeasureUnit {
    /// Each unit as it is printed.
    package static var symbols: [String] { allCases.map { $0.spellings[0] } }
}

/// An amount in the unit that the user wrote it in.
package struct Measure<Unit: MeasureUnit>: Sendable, Equatable, CustomStringConvertible {
    package let amount: Double
    package let unit: Unit
    /// Rounded, so that `above 53.6F` is not true at exactly 12 °C.
    package let standard: Double

    package init(_ amount: Double, _ unit: Unit) {
        self.amount = amount
        self.unit = unit
        standard = unit == Unit.allCases.first ? amount : unit.standard(amount).rounded(places: 9)
    }

    package var description: String { amount.shortText + unit.spellings[0] }
}

package enum TemperatureUnit: MeasureUnit {
    case celsius, fahrenheit

    package var spellings: [String] {
        self == .celsius ? ["°C", "C", "ºC", "℃", "celsius"] : ["°F", "F", "ºF", "℉", "fahrenheit"]
    }

    package func standard(_ amount: Double) -> Double { self == .celsius ? amount : (amount - 32) * 5 / 9 }
}

package enum SpeedUnit: MeasureUnit {
    case metresPerSecond, kilometresPerHour, milesPerHour, knots

    package var spellings: [String] {
        switch self {
        case .metresPerSecond: ["m/s", "mps"]
        case .kilometresPerHour: ["km/h", "kmh", "kph"]
        case .milesPerHour: ["mph"]
        case .knots: ["kn", "kt", "knots"]
        }
    }

    package func standard(_ amount: Double) -> Double {
        switch self {
        case .metresPerSecond: amount
        case .kilometresPerHour: amount / 3.6
        case .milesPerHour: amount * 0.44704
        case .knots: amount * 1852 / 3600
        }
    }
}

package enum LengthUnit: MeasureUnit {
    case metres, kilometres, miles, feet

    package var spellings: [String] {
        switch self {
        case .metres: ["m", "metre", "metres", "meter", "meters"]
        case .kilometres: ["km", "kilometre", "kilometres", "kilometer", "kilometers"]
        case .miles: ["mi", "mile", "miles"]
        case .feet: ["ft", "foot", "feet"]
        }
    }

    package func standard(_ amount: Double) -> Double {
        switch self {
        case .metres: amount
        case .kilometres: amount * 1000
        case .miles: amount * 1609.344
        case .feet: amount * 0.3048
        }
    }
}

package enum PercentUnit: MeasureUnit {
    case percent

    package var spellings: [String] { ["%", "percent", "per cent"] }

    package func standard(_ amount: Double) -> Double { amount }
}

package enum RainUnit: MeasureUnit {
    case millimetres, inches

    package var spellings: [String] { self == .millimetres ? ["mm"] : ["in", "inch", "inches"] }

    package func standard(_ amount: Double) -> Double { self == .millimetres ? amount : amount * 25.4 }
}

/// The units in which readings are shown to people.
package enum Units: String, Keyword, Codable {
    case metric, imperial

    package func temperature(celsius: Double) -> String {
        self == .metric
            ? "\(celsius.rounded(places: 1).shortText) °C" : "\((celsius * 9 / 5 + 32).rounded(places: 1).shortText) °F"
    }

    package func speed(metresPerSecond speed: Double) -> String {
        self == .metric
            ? "\(speed.rounded(places: 1).shortText) m/s"
            : "\((speed / SpeedUnit.milesPerHour.standard(1)).rounded(places: 1).shortText) mph"
    }

    package func rain(millimetres: Double) -> String {
        self == .metric
            ? "\(millimetres.rounded(places: 1).shortText) mm"
            : "\((millimetres / RainUnit.inches.standard(1)).rounded(places: 2).shortText) in"
    }

    package func length(_ distance: Distance) -> String {
        let small: LengthUnit = self == .metric ? .metres : .feet
        let large: LengthUnit = self == .metric ? .kilometres : .miles
        let isSmall = distance.metres < small.standard(1000)
        let unit = isSmall ? small : large
        return "\((distance.metres / unit.standard(1)).rounded(places: isSmall ? 0 : 1).shortText) \(unit.spellings[0])"
    }
}
