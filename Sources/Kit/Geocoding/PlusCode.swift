import Bus
import Text

/// An Open Location Code, such as `9F7MP54P+8Q`.
struct PlusCode {
    private static let alphabet = Array("23456789CFGHJMPQRVWX")
    private static let fullPrefix = 8

    let text: String
    private let digits: [Int]
    /// How many leading digits are left out.
    private let missing: Int

    /// Codes that are padded with zeros name an area of many kilometres, and are not read.
    init?(_ text: some StringProtocol) {
        let parts = text.uppercased().split(separator: "+", omittingEmptySubsequences: false)
        guard parts.count == 2, [4, 6, 8].contains(parts[0].count), (2...7).contains(parts[1].count) else { return nil }
        digits = (parts[0] + parts[1]).compactMap(Self.alphabet.firstIndex)
        guard digits.count == text.count - 1 else { return nil }
        self.text = text.uppercased()
        missing = Self.fullPrefix - parts[0].count
    }

    var isFull: Bool { missing == 0 }

    /// A code without its first digits at the start of a text, and the rest of that text.
    static func short(in words: String) -> (code: PlusCode, town: String)? {
        let first = words.prefix { !$0.isWhitespace && $0 != "," }
        guard let code = PlusCode(first), !code.isFull else { return nil }
        return (code, words[first.endIndex...].drop { $0.isWhitespace || $0 == "," }.trimmed)
    }

    /// The middle of its area. For a short code, that is the area with this code that is nearest to `reference`.
    func position(near reference: Coordinate?) throws -> Coordinate {
        var height = 400.0
        var width = 400.0
        var north = 0.0
        var east = 0.0
        var period = 0.0
        for (index, digit) in (Array(repeating: 0, count: missing) + digits).enumerated() {
            if index == missing { period = height }
            if index >= 10 {
                height /= 5
                width /= 4
                north += Double(digit / 4) * height
                east += Double(digit % 4) * width
            } else if index.isMultiple(of: 2) {
                height /= 20
                north += Double(digit) * height
            } else {
                width /= 20
                east += Double(digit) * width
            }
        }
        var lat = north + height / 2 - 90
        var lon = east + width / 2 - 180
        if let reference, !isFull {
            lat += ((reference.lat - lat) / period).rounded() * period
            lon = (lon + ((reference.lon - lon) / period).rounded() * period).remainder(dividingBy: 360)
        }
        return try Coordinate(lat: lat.rounded(places: 6), lon: lon.rounded(places: 6))
    }
}
