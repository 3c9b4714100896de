import Bus
import ICalendar
import Opps
import Text

extension TaskTranslator {
    /// A saved place that is this close to an alarm's is that place.
    private static let sameSpot = Distance.metres(50)

    mutating func condition(for alarm: ToDo.PlaceAlarm, noting omissions: inout [String]) -> String? {
        guard let place = place(for: alarm) else {
            omissions.append(tr("Its alarm at \"\(alarm.name ?? "?")\" has no position. Save a place with that name."))
            return nil
        }
        return "\(alarm.isArrival ? "arriving at" : "leaving") \(Spot.named(place.name))"
    }

    private mutating func place(for alarm: ToDo.PlaceAlarm) -> Place? {
        let name = alarm.name.map(Self.name(for:))
        guard let position = alarm.position else { return name.flatMap(places.named) }
        let candidates = [name.flatMap(places.named)].compactMap(\.self) + places
        if let known = candidates.first(where: { $0.centre.distance(to: position) <= Self.sameSpot }) { return known }
        let free = (name ?? position.description).numbered { places.named($0) != nil }
        let place = Place(
            name: free, centre: position, radius: max(alarm.radius ?? Place.defaultRadius, Place.defaultRadius))
        places.append(place)
        return place
    }
}
