import Bus
import Zones

/// Turns times of day into instants.
struct Almanac: Sendable {
    let zone: Zone
    let position: Coordinate?
    var holidays: Set<Day>
    /// The sun's crossings on the days that are asked for most, worked out ahead.
    private var known: (first: Day, events: [SunEvent], crossings: [SolarDay.Crossing])?

    init(zone: Zone, position: Coordinate?, holidays: Set<Day> = []) {
        self.holidays = holidays
        self.zone = zone
        self.position = position
    }

    func isPrepared(_ events: [SunEvent], over span: Interval) -> Bool {
        let days = days(touching: span)
        return position == nil
            || events.allSatisfy { lookUp($0, on: days.lowerBound) != nil && lookUp($0, on: days.upperBound) != nil }
    }

    /// It changes no answer, only how soon one comes.
    mutating func prepare(_ events: [SunEvent], over span: Interval) {
        guard let position, !isPrepared(events, over: span) else { return }
        let days = days(touching: span)
        known = (days.lowerBound, events, days.flatMap { day in events.map { crossing($0, on: day, at: position) } })
    }

    private func days(touching span: Interval) -> ClosedRange<Day> {
        let first = zone.day(of: span.from).advanced(by: -2)
        return first...max(first, zone.day(of: span.to).advanced(by: 2))
    }

    /// Nil where the sun does not do that on that day.
    func instant(of time: TimeOfDay, on day: Day) -> Instant? {
        switch time {
        case .clock(let sinceMidnight):
            return zone.instant(on: day, at: sinceMidnight)
        case .sun(let event, let offset):
            guard let position, case .at(let instant) = crossing(event, on: day, at: position) else { return nil }
            return instant + offset
        }
    }

    /// The stretch from one time on `day` to another. Nil where the sun makes it empty.
    func stretch(from start: TimeOfDay, to end: TimeOfDay, on day: Day, endsNextDay: Bool) -> Interval? {
        guard let from = bound(start, on: day, isStart: true),
            let to = bound(end, on: endsNextDay ? day.advanced(by: 1) : day, isStart: false)
        else { return nil }
        return Interval(from: from, to: to)
    }

    /// One end of a stretch. A stretch of light is empty in polar night and fills a polar day, and likewise
    /// a stretch of dark the other way round.
    private func bound(_ time: TimeOfDay, on day: Day, isStart: Bool) -> Instant? {
        guard case .sun(let event, let offset) = time, let position else { return instant(of: time, on: day) }
        let crossing = crossing(event, on: day, at: position)
        if case .at(let instant) = crossing { return instant + offset }
        let boundsLight = event.isRising == isStart
        guard crossing != (boundsLight ? .staysBelow : .staysAbove) else { return nil }
        return SolarDay(day, in: zone, at: position).limit(of: event, given: crossing) + offset
    }

    private func crossing(_ event: SunEvent, on day: Day, at position: Coordinate) -> SolarDay.Crossing {
        lookUp(event, on: day) ?? SolarDay(day, in: zone, at: position).crossing(event)
    }

    private func lookUp(_ event: SunEvent, on day: Day) -> SolarDay.Crossing? {
        guard let known, let column = known.events.firstIndex(of: event) else { return nil }
        let index = known.first.distance(to: day) * known.events.count + column
        return known.crossings.indices.contains(index) ? known.crossings[index] : nil
    }
}
