import Bus
import CIcal

/// An RRULE. It is stepped through on a floating clock; zones and UNTIL are applied here.
struct Recurrence {
    /// The most days and instances that are looked at for one rule, and the most instances that may fall in the span.
    static let stepLimit = 200_000
    static let instanceLimit = 5000

    private let text: String
    private let parts: [String: String]

    init(_ text: String) {
        self.text = text
        parts = ICalendar.parts(ofRule: text)
    }

    /// The end that UNTIL gives. A date takes in the whole of that day.
    func until(for first: EventTime) -> Instant? {
        let until = try? parts["UNTIL"].map { try EventTime($0, zone: first.zone) }
        return until.map { $0.isDate ? first.zone.instant($0.clock + 86399) : $0.instant }
    }

    /// The starts of the instances whose clock time is in `clocks`.
    func starts(from first: EventTime, within clocks: ClosedRange<Int>) throws -> [EventTime] {
        let until = try parts["UNTIL"].map { try EventTime($0, zone: first.zone) }
        let last = self.until(for: first) ?? .never
        let lastClock = min(clocks.upperBound, until.map { $0.clock + 2 * 86400 } ?? .max)
        guard first.clock <= lastClock, lastClock >= clocks.lowerBound else { return [] }
        let found: [Int]
        do {
            found = try self.clocks(from: first, within: clocks.lowerBound...lastClock)
        } catch is RepeatPattern.TooOften {
            throw Fault("it repeats too often (RRULE:\(text.shortened(to: 100)))")
        }
        return found.map(first.with).filter { start in
            // Some exports end a series of whole days at midnight UTC of its last day.
            start.instant <= last || (first.isDate && start.clock <= (until?.clock ?? .min))
        }
    }

    private func clocks(from first: EventTime, within range: ClosedRange<Int>) throws -> [Int] {
        guard parts["RSCALE"] == nil else { return try clocksInAnotherCalendar(from: first, within: range) }
        let pattern = try RepeatPattern(parts, first: first.clock, isDate: first.isDate)
        return try pattern.clocks(within: range, limit: Self.instanceLimit, steps: Self.stepLimit)
    }

    /// Birthdays by the Hebrew or the Chinese calendar need libical. It is given only the plain rules that those have, since
    /// it could search for centuries by another.
    private func clocksInAnotherCalendar(from first: EventTime, within range: ClosedRange<Int>) throws -> [Int] {
        let isPlain = parts.keys.allSatisfy { !$0.hasPrefix("BY") || ["BYMONTH", "BYMONTHDAY"].contains($0) }
        guard isPlain, ["YEARLY", "MONTHLY"].contains(parts["FREQ"]) else {
            throw Fault("only a plain yearly or monthly rule can have an RSCALE")
        }
        var rule = icalrecurrencetype_from_string(text)
        defer { icalmemory_free_buffer(rule.rscale) }
        rule.until = icaltime_null_time()
        guard let iterator = icalrecur_iterator_new(rule, icaltimetype(clock: first.clock, isDate: first.isDate)) else {
            throw Fault("its RRULE gives no dates")
        }
        defer { icalrecur_iterator_free(iterator) }
        var found: [Int] = []
        for _ in 0..<Self.instanceLimit {
            let next = icalrecur_iterator_next(iterator)
            guard icaltime_is_null_time(next) == 0, next.clock <= range.upperBound else { return found }
            if range.contains(next.clock) { found.append(next.clock) }
        }
        throw RepeatPattern.TooOften()
    }
}
