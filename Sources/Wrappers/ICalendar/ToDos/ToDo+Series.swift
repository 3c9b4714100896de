import Bus
import Text

/// The instances of a task that repeats.
struct ToDoSeries {
    /// The search for an instance looks this many days ahead, and then further if it finds none.
    private static let reaches = [1, 40, 400, 12 * 366]

    let rule: Recurrence
    /// The time of the task's own instance. It is the due time, unless only the start fits the rule.
    let anchor: EventTime
    /// The clock times of the instances that are left out or closed.
    let over: Set<Int>

    func next(after clock: Int) -> EventTime? {
        let first = max(clock + 1, anchor.clock)
        for days in Self.reaches {
            let starts = (try? rule.starts(from: anchor, within: first...first + days * 86400)) ?? []
            if let found = starts.first(where: { !over.contains($0.clock) }) { return found }
        }
        return nil
    }

    /// The first instance that is still open.
    var current: EventTime? { next(after: anchor.clock - 1) }

    var hasEnded: Bool { !over.isEmpty && current == nil }

    /// How many instances come before this time.
    func count(before clock: Int) -> Int {
        clock > anchor.clock ? (try? rule.starts(from: anchor, within: anchor.clock...clock - 1).count) ?? 0 : 0
    }
}

extension ToDo {
    /// A rule of repeats, with its times on the clock of the task's own zone.
    package struct Repeat: Equatable, Sendable {
        /// As RRULE writes it.
        package var rule: String
        /// The day of the instance that is open.
        package var day: Day
        package var time: Time
        /// The day of the last instance, if there is one.
        package var lastDay: Day?
        package var exceptions: [Day] = []
        /// Whether it has more than one rule, or dates of its own beside that.
        package var hasExtras = false
        /// Whether its clock is neither the user's nor UTC.
        package var hasOtherZone = false

        package init(rule: String, day: Day, time: Time, lastDay: Day? = nil) {
            self.rule = rule
            self.day = day
            self.time = time
            self.lastDay = lastDay
        }
    }

    package var repeats: Bool { rule != nil }

    package var rule: String? {
        get { master["RRULE"].map(\.value.trimmed).flatMap { $0.isEmpty ? nil : $0.uppercased() } }
        set { master.set("RRULE", to: newValue) }
    }

    /// Instances are named by the start, or by the due time where there is none.
    private var keyTime: EventTime? { startTime ?? dueTime }

    private var exceptionTimes: [EventTime] {
        master.all("EXDATE").flatMap { line in
            line.value.split(separator: ",").compactMap { time(line.with(value: String($0))) }
        }
    }

    var series: ToDoSeries? {
        guard let rule = rule.map(Recurrence.init), let key = keyTime else { return nil }
        let due = dueTime.flatMap { due in (try? rule.starts(from: due, within: due.clock...due.clock))?.first }
        let anchor = due ?? key
        let closed = instances.filter(\.isClosed).compactMap { time($0["RECURRENCE-ID"]) }
        let over = (closed + exceptionTimes).map { clock(of: $0, beside: key) + anchor.clock - key.clock }
        return ToDoSeries(rule: rule, anchor: anchor, over: Set(over))
    }

    /// What the clock of `other`'s zone reads at a time.
    private func clock(of time: EventTime, beside other: EventTime) -> Int {
        if time.isDate || other.isDate { return time.day.startSeconds + other.clock - other.day.startSeconds }
        return other.clock(at: time.instant)
    }

    /// Nil if it does not repeat, has no date to count from, or has no instance left.
    package var openRepeat: Repeat? {
        guard let rule, let series, let current = series.current else { return nil }
        var result = Repeat(rule: rule, day: current.day, time: Time(current))
        if rule.contains("COUNT=") {
            let all = try? series.rule.starts(
                from: series.anchor, within: series.anchor.clock...series.anchor.clock + Span.longest.seconds)
            result.lastDay = all?.last?.day
        } else if let until = series.rule.until(for: series.anchor) {
            let clock = series.anchor.clock(at: until)
            let isBeforeItsTime =
                !series.anchor.isDate && clock % 86400 < series.anchor.clock - series.anchor.day.startSeconds
            result.lastDay = max(current.day, Day(containing: clock).advanced(by: isBeforeItsTime ? -1 : 0))
        }
        result.exceptions = series.over.filter { $0 > current.clock }.sorted().map(Day.init(containing:))
        result.hasExtras = master.all("RRULE").count > 1 || master["RDATE"] != nil || instances.contains(where: isMoved)
        result.hasOtherZone =
            !current.isDate && current.zone.name != "UTC" && zone.clock(at: current.instant) != current.clock
        return result
    }

    private func isMoved(_ instance: Block) -> Bool {
        guard !instance.isClosed, let own = time(instance["DTSTART"] ?? instance["DUE"]) else { return false }
        return own.instant != time(instance["RECURRENCE-ID"])?.instant
    }

    /// How long before its instance each alarm rings.
    package var alarmLeads: [Span] {
        guard let anchor = series?.anchor else { return [] }
        return alarms.compactMap { $0.map { anchor.instant - $0 } }
    }

    /// Whether the open instance of an earlier version has been done, as against put off or moved.
    package func hasMovedOn(since earlier: ToDo) -> Bool {
        guard let before = earlier.series, let was = before.current, let now = series?.current,
            now.instant > was.instant
        else { return false }
        if series?.over.contains(was.clock) == true { return true }
        return before.next(after: was.clock(at: now.instant) - 1)?.instant == now.instant
    }

    /// Completes the open instance and any others up to `last`. The task is closed if it has no more.
    package mutating func completeInstance(through last: Instant, at time: Instant) {
        guard let series, let current = series.current, let key = keyTime,
            let next = series.next(after: max(current.clock, current.clock(at: last)))
        else { return close(at: time) }
        if current.clock != series.anchor.clock {
            // Its program keeps the task where it began, and lists the instances that are done.
            var open: EventTime? = current
            while let instance = open, instance.clock < next.clock {
                addClosedInstance(at: instance.clock - series.anchor.clock + key.clock, doneAt: time)
                open = series.next(after: instance.clock)
            }
            return
        }
        let passed = series.count(before: next.clock)
        rule = rule?.replacing(#/COUNT=(\d{1,9})/#) { "COUNT=\(max(1, (Int($0.1) ?? 1) - passed))" }
        for name in ["DTSTART", "DUE"] {
            guard let line = master[name], let old = self.time(line) else { continue }
            master[name] = line.with(value: old.with(clock: old.clock + next.clock - current.clock).text)
        }
        moveAlarms { $0 + (next.instant - current.instant) }
    }

    private mutating func addClosedInstance(at clock: Int, doneAt: Instant) {
        guard let keyLine = master["DTSTART"] ?? master["DUE"], let key = keyTime else { return }
        var instance = master
        instance.children = []
        instance.lines.removeAll { ["RRULE", "RDATE", "EXDATE"].contains($0.name) }
        for name in ["DTSTART", "DUE"] {
            guard let line = master[name], let old = time(line) else { continue }
            instance[name] = line.with(value: old.with(clock: old.clock + clock - key.clock).text)
        }
        let head = keyLine.text.dropFirst(keyLine.name.count).dropLast(keyLine.value.count + 1)
        instance["RECURRENCE-ID"] = ContentLine("RECURRENCE-ID" + head, key.with(clock: clock).text)
        instance.close(at: doneAt)
        let named = key.with(clock: clock).instant
        instances = instances.filter { time($0["RECURRENCE-ID"])?.instant != named } + [instance]
    }
}

extension EventTime {
    /// The time as the value of an iCalendar property.
    var text: String {
        let stamp = Instant(seconds: clock).compact
        if isDate { return String(stamp.prefix(8)) }
        return isInUTC ? stamp : String(stamp.dropLast())
    }

    /// What its zone's clock reads at an instant.
    func clock(at time: Instant) -> Int {
        let guess = clock + (time - instant).seconds
        return guess + (time - zone.instant(guess)).seconds
    }
}
