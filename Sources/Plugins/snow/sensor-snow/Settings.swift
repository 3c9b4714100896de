import Bus
import Notation
import Settings
import Text

/// A resort as its setting gives it: `LAT,LON,METRES`.
struct Resort: Sendable {
    let position: Coordinate
    let elevation: Int

    init(_ text: String) throws {
        let parts = text.split(separator: ",").map(\.trimmed)
        guard parts.count == 3, let height = Int(parts[2].replacing("m", with: "", maxReplacements: 1).trimmed),
            (-500...9000).contains(height)
        else {
            throw text.json.isNot(tr("LAT,LON,METRES, such as 50.06,-122.95,1850"))
        }
        position = try Literal.coordinate(parts[0] + "," + parts[1])
        elevation = height
    }
}

extension Setting<Resort> {
    static let resort = Self(declared: "snow.NAME", read: Resort.init)
}

extension Setting<String> {
    static let snowURL = Self(declared: "snow.url", read: Literal.url)
}
