import Bus
import CIcal

/// An RRULE. libical steps through it on a floating clock; zones and UNTIL are applied here.
struct Recurrence {
    /// The most instances that are stepped through from a series' start, and the most that may fall in the span.
    static let stepLimit = 200_000
    static let instanceLimit = 5000

    private let text: String
    private let parts: [String: String]

    init(_ text: String) {
        self.text = text
        let pairs = text.uppercased().split(separator: ";").map {
            $0.split(separator: "=", maxSplits: 1).map(String.init)
        }
        parts = Dictionary(pairs.filter { $0.count == 2 }.map { ($0[0], $0[1]) }) { first, _ in first }
    }

    /// The starts of the instances whose clock time is in `clocks`.
    func starts(from first: EventTime, within clocks: ClosedRange<Int>) throws -> [EventTime] {
        try refuseEndlessSearch()
        var rule = icalrecurrencetype_from_string(text)
        defer { icalmemory_free_buffer(rule.rscale) }
        let until = try parts["UNTIL"].map { try EventTime($0, zone: first.zone) }
        // A date as UNTIL takes in the whole of that day.
        let last = until.map { $0.isDate ? first.zone.instant($0.clock + 86399) : $0.instant }
        let lastClock = min(clocks.upperBound, (until?.clock ?? .max - 2 * 86400) + 2 * 86400)
        guard first.clock <= lastClock, lastClock >= clocks.lowerBound else { return [] }
        rule.until = icaltime_null_time()
        guard let iterator = icalrecur_iterator_new(rule, icaltimetype(clock: first.clock, isDate: first.isDate)) else {
            throw Fault("its RRULE gives no dates")
        }
        defer { icalrecur_iterator_free(iterator) }

        var starts: [EventTime] = []
        for _ in 0..<Self.stepLimit where starts.count <= Self.instanceLimit {
            let next = icalrecur_iterator_next(iterator)
            guard icaltime_is_null_time(next) == 0, next.clock <= lastClock else { return starts }
            guard next.clock >= clocks.lowerBound else { continue }
            let start = first.with(clock: next.clock)
            // Some exports end a series of whole days at midnight UTC of its last day.
            let isLastDay = first.isDate && start.clock <= until?.clock ?? .min
            if let last, start.instant > last, !isLastDay { return starts }
            starts.append(start)
        }
        throw Fault("it repeats too often (RRULE:\(text))")
    }

    /// libical looks for the next instance one step at a time, for centuries if no date can match, and cannot be stopped.
    private func refuseEndlessSearch() throws {
        let filters = parts.keys.filter { $0.hasPrefix("BY") }
        let harmless: [String]? =
            switch parts["FREQ"] {
            case "SECONDLY": []
            case "MINUTELY", "HOURLY": ["BYDAY", "BYHOUR", "BYMINUTE"]
            default: nil
            }
        guard let harmless else { return }
        let numbersWeeks = parts["BYDAY"]?.contains(where: \.isNumber) ?? false
        guard filters.allSatisfy(harmless.contains), !numbersWeeks else {
            throw Fault("it repeats too often (RRULE:\(text))")
        }
    }
}
