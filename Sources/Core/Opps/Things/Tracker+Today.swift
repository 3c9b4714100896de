import Bus
import Text

/// How an Opp stands in the list of today.
extension Tracker {
    /// Nil if it has nothing to do with `span`, which runs from now to the end of a day.
    func todayEntry(over span: Interval, by outlook: Outlook?, in world: World) -> TodayEntry? {
        let now = span.from
        var entry = TodayEntry(name: opp.name, kind: opp.goal?.kind, list: opp.options.list, state: .waiting)
        entry.due = opp.goal?.deadline?.end(in: world.zone)
        entry.priority = opp.options.priority
        entry.isDueSoon = entry.due.map { $0 <= span.to }
        entry.because = [isFinished ? nil : thingWords(at: now, in: world)].compactMap(\.self)
        if opp.isPlanned, let outlook {
            if isLive, let planned = plannedEntry(entry, over: span, in: outlook) { return planned }
        } else if !opp.options.isDisabled, let open = openEntry(entry, over: span, in: world) {
            return open
        }
        guard let done = state.progress.lastDone, world.zone.day(of: done) == world.zone.day(of: now) else {
            return nil
        }
        entry.state = .done
        entry.doneAt = done
        entry.timeWords = world.zone.time(done)
        if opp.goal?.habit == nil { entry.because = [] }
        return entry
    }

    private func openEntry(_ start: TodayEntry, over span: Interval, in world: World) -> TodayEntry? {
        let now = span.from
        var entry = start
        let silence = silentUntil(after: now, in: world)
        let waits = holds(at: now, in: world).filter(\.isWorthTelling).compactMap {
            $0.sentence(of: opp, at: now, in: world.zone)
        }
        if isOverdue(at: now, in: world) {
            entry.state = .overdue
            entry.because = [overdueWords(at: now, in: world)] + waits
            return entry
        }
        let isDue = !isFinished && entry.isDueSoon == true
        guard (silence ?? now) < span.to || isDue, isLive || isDue || state.turn.isOwed,
            !isDoneForToday(at: now, in: world)
        else { return nil }
        if state.turn.isOwed {
            entry.state = .owed
            entry.because = [owedWords(at: now, in: world)] + waits
            return entry
        }
        entry.because += waits
        // What was put off comes back at that time, whatever the clock has to say, if it has a moment or no WHEN.
        if let end = state.firing.snoozedUntil, end < span.to, opp.containsMoment || opp.neverAsks {
            entry.state = .timed
            entry.span = Interval(from: end, to: end + Condition.momentLength)
            entry.timeWords = world.zone.time(end, seenFrom: now)
            return entry
        }
        if opp.neverAsks {
            entry.state = silence == nil ? .anytime : .waiting
            entry.timeWords = silence.map { world.zone.day(of: $0).words(seenFrom: world.zone.day(of: now)) }
            return entry
        }
        if let asked = entryAfterAsking(entry, at: now, in: world) { return asked }
        return entryByWindows(entry, over: span, isDue: isDue, in: world)
    }

    /// For a task, a chore or a habit that has asked today, and is still open.
    private func entryAfterAsking(_ start: TodayEntry, at now: Instant, in world: World) -> TodayEntry? {
        guard opp.goal != nil, opp.goal != .repeatingTask, silentUntil(after: now, in: world) == nil,
            state.firing.snoozedUntil == nil, let since = state.turn.since,
            world.zone.day(of: since) == world.zone.day(of: now),
            state.progress.lastDone.map({ $0 < since }) ?? true
        else { return nil }
        var entry = start
        if openAlert == nil {
            guard opp.asksDaily else { return nil }
            entry.because.insert(tr("You have let it go for today."), at: 0)
            return entry
        }
        guard opp.containsMoment else { return nil }
        entry.state = .timed
        entry.span = Interval(from: since, to: since + Condition.momentLength)
        entry.timeWords = world.zone.time(since)
        entry.because.insert(owedWords(at: now, in: world), at: 0)
        return entry
    }

    /// An Opp that is no thing to do has nothing to say when it is open again, so a Done stands for the day, unless a
    /// moment is still to come.
    private func isDoneForToday(at now: Instant, in world: World) -> Bool {
        guard opp.goal == nil || opp.goal == .repeatingTask, !opp.isTimed, !state.turn.isOwed else { return false }
        return state.progress.lastDone.map(world.zone.day(of:)) == world.zone.day(of: now)
    }

    private func entryByWindows(_ start: TodayEntry, over span: Interval, isDue: Bool, in world: World) -> TodayEntry? {
        let now = span.from
        var entry = start
        let coming = ComingWindows(of: self, at: now, over: span.to - now, asAnswered: true, in: world)
        let isServed = opp.isTimed && !state.firing.isArmed
        let windows = coming.windows.filter { !isServed || $0.span.from > now }
        if let window = windows.first {
            let isUnderWay = window.span.from == now && finding(at: now, in: world).truth == .yes
            let proviso = isUnderWay ? nil : window.proviso
            entry.state = proviso == nil ? .timed : .waiting
            if proviso == nil || !coming.isEndless(window) {
                entry.span = window.span
                entry.timeWords = coming.isEndless(window) ? tr("now") : coming.times(of: window, in: world.zone)
            }
            if let proviso { entry.because.insert(Self.waitingWords(for: [withItsLength(proviso)]), at: 0) }
            return entry
        }
        // A task, a chore or a habit stays in sight for the rest of a day on which its time has gone by.
        let staysInSight = opp.goal != nil && opp.goal != .repeatingTask
        let ahead = Interval(from: isServed ? now + Condition.momentLength : now, to: span.to)
        let whole = Interval(from: world.zone.start(of: world.zone.day(of: now)), to: span.to)
        let hasChance = !state.turn.skipsNext && clockAllows(over: ahead, in: world)
        guard isDue || hasChance || (staysInSight && clockAllows(over: whole, in: world)) else { return nil }
        let finding = finding(at: now, in: world)
        let parts = finding.conjuncts
        let lacking = parts.filter { $0.truth != .yes }.map(\.condition)
        if !lacking.isEmpty { entry.because.insert(Self.waitingWords(for: lacking), at: 0) }
        let gate = holds(at: now, in: world).first(where: \.endsByTheClock)
        if lacking.isEmpty, let words = gate?.sentence(of: opp, at: now, in: world.zone) {
            entry.because.insert(words, at: 0)
        }
        return entry
    }

    /// One who is at home does not wait for `near home`, but for that to have lasted.
    private func withItsLength(_ proviso: Condition) -> Condition {
        let lasting = opp.condition.conjuncts.first { if case .forTheLast(proviso, _, _) = $0 { true } else { false } }
        return lasting ?? proviso
    }

    private func clockAllows(over span: Interval, in world: World) -> Bool {
        guard span.from < span.to else { return false }
        let timeline = Projector(world: world, now: span.from).project(opp.condition, over: span, by: .clock).timeline
        let ahead = state.turn.doneAhead
        return timeline.stretches { $0 != .no }.contains { ahead?.contains($0.from) != true }
    }

    static func waitingWords(for conditions: [Condition]) -> String {
        let awaitedAnew = conditions.compactMap(\.onset?.of)
        let clauses = conditions.filter { !awaitedAnew.contains($0) }.map { condition in
            guard let awaited = condition.onset?.of else { return Paraphrase.brief.words(for: condition) }
            return tr("\(Paraphrase.brief.words(for: awaited)) again, after a time when that was not so")
        }
        return tr("It waits until \(clauses.listed(tr("and"))).")
    }
}

extension Hold {
    /// Whether it is the user's own doing, which the list of today reminds them of.
    var isWorthTelling: Bool {
        switch self {
        case .snoozed, .postponed, .notStarted, .notOpen, .skipsNext: true
        case .disabled, .retired, .retiring, .fired, .quiet, .clockRepeats, .focus, .quietHours, .finished,
            .wakingHours,
            .newDay, .neverAsks, .doneAhead, .planned:
            false
        }
    }
}
