import Bus
import Text

/// A square of a fixed grid. A server learns only which one the user is in.
struct Tile {
    private static let degrees = 0.05
    /// From the centre: half the diagonal, and the 2 km that an Opp can ask about, and some for a vague fix.
    static let reach = Distance.metres(6500)

    let centre: Coordinate

    init(around position: Coordinate) throws {
        func middle(_ value: Double, limit: Double) -> Double {
            (((min(value, limit - 0.001) / Self.degrees).rounded(.down) + 0.5) * Self.degrees).rounded(places: 3)
        }
        centre = try Coordinate(lat: middle(position.lat, limit: 90), lon: middle(position.lon, limit: 180))
    }
}
