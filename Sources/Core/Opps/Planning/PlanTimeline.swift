import Bus
import Text
import Zones

/// The plan's slots in one order with the calendar's events and today's Pomodoros.
package struct PlanTimeline: Sendable {
    package struct Item: Sendable {
        package enum Kind: String, Keyword {
            case event, slot, pomodoro
            /// The way to an event, which has the event's title.
            case trip
            /// It has been suggested or accepted.
            case underWay = "under-way"
        }

        package let kind: Kind
        package let title: String
        package let span: Interval
        package var slot: PlannedSlot?

        package var data: JSONObject {
            let key = [.event: "title", .trip: "title", .pomodoro: "activity"][kind] ?? "opp"
            return JSONObject(["kind": kind]).setting(key, to: title.json) + (slot?.data ?? span.data)
        }
    }

    package let zone: Zone
    package let days: Range<Day>
    /// Earliest first.
    package let items: [Item]

    package init(_ engine: Engine, days count: Int, pomodoros: DayPlan?) {
        let now = engine.now ?? Instant(seconds: 0)
        zone = engine.settings.zone
        days = zone.day(of: now)..<zone.day(of: now).advanced(by: count)
        let span = Interval(from: now, to: zone.start(of: days.upperBound))
        var all = engine.meetings(in: span).map { Item(kind: .event, title: $0.title, span: $0.span) }
        all += engine.world.expectedTrips(in: span).map { Item(kind: .trip, title: $0.event.title, span: $0.span) }
        all += engine.thingsUnderWay.map { Item(kind: .underWay, title: $0.name, span: $0.span) }
        all += engine.slots.map { Item(kind: .slot, title: $0.name, span: $0.span, slot: $0) }
        all += (pomodoros?.schedule.slots ?? []).map { Item(kind: .pomodoro, title: $0.activity ?? "", span: $0.span) }
        items = all.filter { $0.span.from < span.to }.sorted { $0.span.from < $1.span.from }
    }

    package func items(on day: Day) -> [Item] {
        let whole = Interval(from: zone.start(of: day), to: zone.start(of: day.advanced(by: 1)))
        return items.filter { $0.span.from < whole.to && $0.span.to > whole.from }
    }

}
