import Bus
import Zones

extension ClockTest {
    func verdict(at now: Instant, in world: World) -> Verdict { verdict(at: now, by: world.almanac) }

    /// Those that it needs the times of.
    var sunEvents: [SunEvent] {
        switch self {
        case .before(.sun(.dusk, _)): [.dawn, .dusk]
        case .daylight, .dark, .before(.sun(.sunset, _)): [.sunrise, .sunset]
        case .after(let time), .before(let time), .at(let time): [time.sunEvent].compactMap { $0 }
        case .between(let start, let end): [start.sunEvent, end.sunEvent].compactMap { $0 }
        case .on, .every: []
        }
    }

    func verdict(at now: Instant, by almanac: Almanac) -> Verdict {
        let today = almanac.zone.day(of: now)
        if needsSun, almanac.position == nil { return Verdict(Condition.clock(self).isMoment ? .no : .unknown) }
        // The sun's times, and offsets from them, can fall on a neighbouring date.
        let days = needsSun ? today.advanced(by: -2)...today.advanced(by: 2) : today.advanced(by: -1)...today
        var verdict: Verdict
        switch self {
        case .on(let patterns):
            verdict = Verdict(Truth(patterns.contains { $0.matches(today) }))
        case .every(let count, let first):
            verdict = Verdict(Truth(first <= today && first.distance(to: today) % count == 0))
        case .at(let time):
            let moments = days.compactMap { day in almanac.instant(of: time, on: day).map { ($0, day.number) } }
            verdict = Verdict(at: now, moments: moments)
        case .after, .before, .between, .daylight, .dark:
            verdict = Verdict(at: now, inside: days.compactMap { interval(on: $0, by: almanac) })
            if self == .dark { verdict = verdict.negated }
        }
        verdict.mayChange(at: max(almanac.zone.start(of: today.advanced(by: 1)), now + .seconds(1)), after: now)
        return verdict
    }

    /// The stretch that belongs to `day`. For `dark` it is the daylight.
    func interval(on day: Day, by almanac: Almanac) -> Interval? {
        let (start, end): (TimeOfDay, TimeOfDay)
        switch self {
        case .after(let time):
            start = time
            end = .midnight
        case .before(.sun(.sunset, let offset)):
            start = .sun(.sunrise, offset: .zero)
            end = .sun(.sunset, offset: offset)
        case .before(.sun(.dusk, let offset)):
            start = .sun(.dawn, offset: .zero)
            end = .sun(.dusk, offset: offset)
        case .before(let time):
            start = .midnight
            end = time
        case .between(let first, let second):
            start = first
            end = second
        case .daylight, .dark:
            start = .sun(.sunrise, offset: .zero)
            end = .sun(.sunset, offset: .zero)
        case .at, .on, .every: return nil
        }
        var wraps = end == .midnight
        if case .between = self, Self.wraps(from: start, to: end) { wraps = true }
        guard let from = almanac.bound(start, on: day, isStart: true),
            let to = almanac.bound(end, on: wraps ? day.advanced(by: 1) : day, isStart: false)
        else { return nil }
        return Interval(from: from, to: to)
    }

    /// Whether a `between` runs over midnight. That is so when its ends cross whatever the sun does, so the answer
    /// depends on the words alone.
    static func wraps(from start: TimeOfDay, to end: TimeOfDay) -> Bool {
        switch (start, end) {
        case (.clock(let first), .clock(let second)):
            return first > second
        case (.sun(let first, let firstOffset), .sun(let second, let secondOffset)):
            guard first.isRising == second.isRising else { return second.isRising }
            let isInOrder = SunEvent.allCases.first { $0 == first || $0 == second } == first && first != second
            return !isInOrder && firstOffset >= secondOffset
        case (.sun(let event, let offset), .clock(let time)):
            let earliest = Span.hours(event.isRising ? 3 : 12)
            return time <= earliest + offset || (!event.isRising && time < earliest)
        case (.clock(let time), .sun(let event, let offset)):
            return event.isRising && time >= Span.hours(12) + max(offset, .zero)
        }
    }
}
