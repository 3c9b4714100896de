import Bus
import Text

/// Coordinates in the forms in which maps, GPS units and encyclopaedias show them.
enum PastedCoordinates {
    private enum Token: Equatable {
        /// With its sign, and with a point for its decimal mark.
        case number(String)
        /// 0 for degrees, 1 for minutes and 2 for seconds.
        case unit(Int)
        case hemisphere(Character)
        case separator
    }

    /// Nil if the text is in no such form.
    static func read(_ text: String) throws -> Coordinate? {
        guard let tokens = tokens(in: text), let (first, second) = halves(of: tokens), let one = angle(first),
            let other = angle(second)
        else { return nil }
        let isLongitudeFirst = "EW".contains(one.hemisphere ?? "-") || "NS".contains(other.hemisphere ?? "-")
        let (lat, lon) = isLongitudeFirst ? (other, one) : (one, other)
        guard "NS".contains(lat.hemisphere ?? "N"), "EW".contains(lon.hemisphere ?? "E") else { return nil }
        return try Coordinate(lat: lat.degrees.rounded(places: 7), lon: lon.degrees.rounded(places: 7))
    }

    private static func tokens(in text: String) -> [Token]? {
        let plain = withoutLabels(text.uppercased()).replacing("''", with: "″").replacing("′′", with: "″").replacing(
            "−", with: "-")
        // With no point anywhere, a comma between digits is a decimal mark, unless it is all that parts two numbers.
        let hasDecimalCommas =
            !plain.contains(".") && (plain.count { $0 == "," } > 1 || plain.contains(where: "°º".contains))
        var rest = plain[...]
        var tokens: [Token] = []
        while let next = rest.popFirst() {
            switch next {
            case "0"..."9", "-", "+":
                var number = String(next)
                while let digit = rest.first,
                    digit.isNumber || digit == "."
                        || (hasDecimalCommas && digit == "," && !number.contains(".")
                            && rest.dropFirst().first?.isNumber == true)
                {
                    number.append(digit == "," ? "." : digit)
                    rest.removeFirst()
                }
                tokens.append(.number(number))
            case "°", "º", "˚": tokens.append(.unit(0))
            case "'", "′", "’", "´": tokens.append(.unit(1))
            case "\"", "″", "”": tokens.append(.unit(2))
            case "N", "S", "E", "W": tokens.append(.hemisphere(next))
            // These are Swedish for east and west.
            case "Ö": tokens.append(.hemisphere("E"))
            case "V": tokens.append(.hemisphere("W"))
            case ",", ";", "/": tokens.append(.separator)
            default:
                guard
                    next.isWhitespace || "()[]".contains(next)
                        || next.unicodeScalars.first?.properties.generalCategory == .format
                else { return nil }
            }
        }
        return tokens
    }

    /// Labels are dropped only where they say what the order would: the latitude first.
    private static func withoutLabels(_ text: String) -> String {
        guard text.trimmed.hasPrefix("LAT") else { return text }
        return ["LATITUDE", "LONGITUDE", "LONG", "LAT", "LON", "LNG", ":", "="].reduce(text) {
            $0.replacing($1, with: " ")
        }
    }

    private static func halves(of tokens: [Token]) -> (ArraySlice<Token>, ArraySlice<Token>)? {
        if let separator = tokens.firstIndex(of: .separator) {
            return (tokens[..<separator], tokens[(separator + 1)...])
        }
        let letters = tokens.indices.filter { if case .hemisphere = tokens[$0] { true } else { false } }
        let degreeSigns = tokens.indices.filter { tokens[$0] == .unit(0) }
        let middle: Int
        if letters.count == 2 {
            middle = letters[0] == 0 ? letters[1] : letters[0] + 1
        } else if degreeSigns.count == 2 {
            middle = degreeSigns[1] - 1
        } else if tokens.count == 2,
            tokens.allSatisfy({ if case .number(let text) = $0 { text.contains(".") } else { false } })
        {
            // Two whole numbers could as well be a postcode.
            middle = 1
        } else {
            return nil
        }
        return (tokens[..<middle], tokens[middle...])
    }

    private static func angle(_ tokens: ArraySlice<Token>) -> (degrees: Double, hemisphere: Character?)? {
        var parts: [String] = []
        var hemisphere: Character?
        for token in tokens {
            switch token {
            case .number(let text): parts.append(text)
            case .unit(let rank): guard rank == parts.count - 1 else { return nil }
            case .hemisphere(let letter): guard exchange(&hemisphere, with: letter) == nil else { return nil }
            case .separator: return nil
            }
        }
        let values = parts.compactMap { Double($0) }
        let isSigned = parts.first?.hasPrefix("-") == true
        guard (1...3).contains(parts.count), values.count == parts.count,
            !parts.dropLast().contains(where: { $0.contains(".") }),
            values.dropFirst().allSatisfy((0..<60).contains), !isSigned || "SW".contains(hemisphere ?? "S")
        else { return nil }
        let size = zip(values, [1.0, 60, 3600]).reduce(0) { $0 + abs($1.0) / $1.1 }
        return (isSigned || "SW".contains(hemisphere ?? "-") ? -size : size, hemisphere)
    }
}
