import Bus
import Notation
import Settings
import Text

/// A resort as its setting gives it: `LAT,LON,METRES`. Without the height, the service takes that of the ground.
struct Resort: Sendable {
    let position: Coordinate
    let elevation: Int?

    init(_ text: String) throws {
        let parts = text.split(separator: ",").map(\.trimmed)
        let height = parts.count == 3 ? Int(parts[2].replacing("m", with: "", maxReplacements: 1).trimmed) : nil
        guard parts.count == 2 || height.map((-500...9000).contains) == true else {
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
