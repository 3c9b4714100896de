import Bus
import Text

extension Coordinate {
    /// Reads `LAT;LON` or `geo:LAT,LON`. Programs write 0,0 for what has no position.
    init?(calendarValue text: String) {
        let numbers = text.lowercased().trimmingPrefix("geo:").split { ",;\\?".contains($0) }.prefix(2).compactMap {
            Double($0.trimmed)
        }
        guard numbers.count == 2, numbers != [0, 0], let position = try? Coordinate(lat: numbers[0], lon: numbers[1])
        else { return nil }
        self = position
    }
}
