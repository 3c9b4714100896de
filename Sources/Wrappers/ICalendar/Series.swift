import Bus

/// An event with its repeats, and the changes to single ones of them.
struct Series {
    var master: Entry?
    var overrides: [Entry] = []
    /// Whether another event has its UID, so that its id must tell them apart.
    var sharesUID = false

    /// Its events around `span`. Some may lie just outside.
    func events(around span: Interval) throws -> [Agenda.Event] {
        var replacements: [Int: Entry] = [:]
        for override in overrides {
            guard let key = override.recurrenceID.map(key) else { continue }
            if replacements[key].map(override.supersedes) ?? true { replacements[key] = override }
        }
        // An instance has its own answer, and else the series'.
        func isOff(_ entry: Entry) -> Bool { entry.isCancelled || (entry.isDeclined ?? master?.isDeclined ?? false) }
        replacements = try replacements.filter { key, override in
            let isNear = override.start.instant < span.to && override.length.end(from: override.start) >= span.from
            return try !isNear || !isStale(override, key: key)
        }
        let moved = replacements.filter { !isOff($1) }.map { $1.event(at: $1.start, instance: $0) }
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
            let range = ranges.last { $0.key < key }?.value
            guard !isOff(range ?? master) else { continue }
            guard let range else {
                events.append(master.event(at: start, lasting: length, instance: isSeries || sharesUID ? key : nil))
                continue
            }
            events.append(range.event(at: start.with(clock: start.clock + shift(of: range)), instance: key))
        }
        return events
    }

    /// Whether the series has changed since an override was made, and no longer has the instance that it replaces.
    private func isStale(_ override: Entry, key: Int) throws -> Bool {
        guard let master, override.sequence < master.sequence, !override.changesLaterOnes else { return false }
        if master.exceptions.contains(where: { self.key($0) == key }) { return true }
        let around = (key - 2 * 86400)...(key + 2 * 86400)
        let starts =
            try [master.start] + master.extraDates.map(\.start)
            + master.rules.flatMap { try $0.starts(from: master.start, within: around) }
        return !starts.contains { self.key($0) == key }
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
        override.recurrenceID.map { EventLength(from: $0.anchored(to: override.start), to: override.start).seconds }
            ?? 0
    }

    /// What identifies an instance: its date in an all-day series, whatever time is written, and else its instant.
    private func key(_ time: EventTime) -> Int {
        guard let first = master?.start else { return time.instant.seconds }
        guard first.isDate else {
            let timeOfDay = first.clock - first.day.startSeconds
            if time.isDate { return first.with(clock: time.clock + timeOfDay).instant.seconds }
            // Some programs stamp the exceptions of a floating series as UTC, and leave their clock times as they were.
            let isSameClock = first.isFloating && time.clock - time.day.startSeconds == timeOfDay
            return (isSameClock ? first.with(clock: time.clock) : time.anchored(to: first)).instant.seconds
        }
        guard time.zone.name == EventZone.utc.name, !time.isDate else { return time.day.startSeconds }
        // Local midnight written in UTC can fall on the day before, and in New Zealand before that day's noon.
        let nextDay = time.day.advanced(by: 1).startSeconds
        if first.with(clock: nextDay).instant == time.instant { return nextDay }
        return Day(containing: time.clock + 43199).startSeconds
    }
}

extension Series {
    /// The series that the entries with one UID make. As a rule that is one, and the others are its earlier versions. But some
    /// programs give one UID to different events, which then have neither a title nor a start in common with a later version.
    static func all(sharingUID entries: [Entry]) -> [Series] {
        let overrides = entries.filter { $0.recurrenceID != nil }
        let masters = entries.filter { $0.recurrenceID == nil }
        let sequence = masters.map(\.sequence).max()
        let byStamp = Dictionary(grouping: masters.filter { $0.sequence == sequence }, by: \.stamp)
        var laterTitles: Set<String> = []
        var laterStarts: Set<Instant> = []
        var kept: [Entry] = []
        for (_, version) in byStamp.sorted(by: { $0.key > $1.key }) {
            var seen: Set<String> = []
            kept += version.reversed().filter { entry in
                !laterTitles.contains(entry.title) && !laterStarts.contains(entry.start.instant)
                    && seen.insert("\(entry.start.clock) \(entry.title)").inserted
            }
            laterTitles.formUnion(version.map(\.title))
            laterStarts.formUnion(version.map(\.start.instant))
        }
        guard kept.count > 1 else { return [Series(master: kept.first, overrides: overrides)] }
        let owner = kept.firstIndex { !$0.rules.isEmpty } ?? 0
        return kept.enumerated().map { Series(master: $1, overrides: $0 == owner ? overrides : [], sharesUID: true) }
    }
}
