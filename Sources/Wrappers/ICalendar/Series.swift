import Bus

/// An event with its repeats, and the changes to single ones of them.
struct Series {
    var master: Entry?
    var overrides: [Entry] = []

    /// Its events around `span`. Some may lie just outside.
    func events(around span: Interval) throws -> [Agenda.Event] {
        var replacements: [Int: Entry] = [:]
        for override in overrides {
            guard let key = override.recurrenceID.map(key) else { continue }
            if replacements[key].map(override.supersedes) ?? true { replacements[key] = override }
        }
        let moved = replacements.filter { !$1.isCancelled }.map { $1.event(at: $1.start, instance: $0) }
        guard let master else { return moved }
        guard !master.isCancelled else { return [] }

        let ranges = replacements.filter(\.value.changesLaterOnes).sorted { $0.key < $1.key }
        let excluded = Set(master.exceptions.map(key))
        // A date among the exceptions of a timed series takes out that whole day.
        let excludedDays = Set(master.exceptions.filter(\.isDate).map(\.day))
        let isSeries = !master.rules.isEmpty || !master.extraDates.isEmpty
        var seen: Set<Int> = []
        var events = moved
        for (start, length) in try instances(of: master, around: span, ranges: ranges.map(\.value)) {
            let key = key(start)
            guard seen.insert(key).inserted, replacements[key] == nil, !excluded.contains(key),
                !excludedDays.contains(start.day)
            else { continue }
            guard let range = ranges.last(where: { $0.key < key })?.value else {
                events.append(master.event(at: start, lasting: length, instance: isSeries ? key : nil))
                continue
            }
            if !range.isCancelled {
                events.append(range.event(at: start.with(clock: start.clock + shift(of: range)), instance: key))
            }
        }
        return events
    }

    private func instances(of master: Entry, around span: Interval, ranges: [Entry]) throws -> [(
        EventTime, EventLength?
    )] {
        // Wide enough for any zone's offset, for instances that are moved in, and for those that began earlier.
        let slack = 2 * 86400 + (ranges.map { abs(shift(of: $0)) }.max() ?? 0)
        let longest = ([master] + ranges).map(\.length.seconds).max() ?? 0
        let clocks = (span.from.seconds - slack - longest)...(span.to.seconds + slack)
        let repeats = try master.rules.flatMap { try $0.starts(from: master.start, within: clocks) }
        return master.extraDates + ([master.start] + repeats).map { ($0, nil) }
    }

    /// How far an override moves its instance.
    private func shift(of override: Entry) -> Int {
        override.recurrenceID.map { EventLength(from: $0, to: override.start).seconds } ?? 0
    }

    /// What identifies an instance: its date in an all-day series, whatever time is written, and else its instant.
    private func key(_ time: EventTime) -> Int {
        guard let first = master?.start else { return time.instant.seconds }
        guard first.isDate else {
            return (time.isDate ? first.with(clock: time.clock + first.clock - first.day.startSeconds) : time).instant
                .seconds
        }
        // Local midnight written in UTC can fall on the evening before.
        return Day(containing: time.clock + (time.zone.name == EventZone.utc.name && !time.isDate ? 43199 : 0))
            .startSeconds
    }
}
