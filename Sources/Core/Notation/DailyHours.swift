import Bus
import Zones

/// A stretch of each day, which may run over midnight.
package struct DailyHours: Sendable, Equatable, Codable {
    package let start: Span
    package let end: Span

    package init(start: Span, end: Span) {
        self.start = start
        self.end = end
    }

    package var length: Span { .seconds((end.seconds - start.seconds + 86400) % 86400) }

    /// The stretch that starts on `day`.
    package func stretch(on day: Day, in zone: Zone) -> Interval {
        let lastDay = day.advanced(by: end < start ? 1 : 0)
        return Interval(
            from: zone.instant(on: day, at: start),
            to: zone.instant(on: lastDay, at: end))
    }

    /// The stretches that start from the day before `time` to two days after it.
    package func stretches(around time: Instant, in zone: Zone) -> [Interval] {
        let today = zone.day(of: time)
        return (-1...2).map { stretch(on: today.advanced(by: $0), in: zone) }
    }

    /// The end of the stretch that `time` is in. Nil if it is in none.
    package func end(after time: Instant, in zone: Zone) -> Instant? {
        stretches(around: time, in: zone).first { $0.contains(time) }?.to
    }
}
