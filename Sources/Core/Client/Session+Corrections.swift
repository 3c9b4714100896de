import Bus
import Opps
import Pomodoro
import Store
import Text
import Zones

/// Reading the record of Pomodoros, and working out the commands that put it right.
extension Session {
    package func statistics(over days: ClosedRange<Day>, in zone: Zone? = nil) throws -> Statistics {
        let engine = try engine()
        // The margin covers any zone, and the interruptions of a Pomodoro that began before the first day.
        let span = Interval(
            from: Instant(seconds: days.lowerBound.advanced(by: -2).startSeconds),
            to: Instant(seconds: days.upperBound.advanced(by: 3).startSeconds))
        return try Statistics(
            record(over: span), present: engine.presentActivities, days: days, rhythm: engine.settings.rhythm,
            zone: zone ?? engine.settings.zone)
    }

    /// The row with that id, whole or short, as it is stored. With none, the last that was finished.
    package func pomodoro(id: String?) throws -> Pomodoro {
        let unsaved = try unsavedPomodoros()
        let reader = try LedgerReader(at: paths.database)
        guard let id else {
            guard let last = try unsaved.last(where: { $0.outcome == .finished }) ?? reader.lastFinishedPomodoro()
            else {
                throw Fault(tr("no Pomodoro has been finished"))
            }
            return last
        }
        guard let found = try reader.pomodoro(id: id) ?? unsaved.last(where: { [$0.id, $0.shortID].contains(id) })
        else {
            throw Fault(tr("no Pomodoro has the id \"\(id)\"; \"opp stats pomodoros\" lists them"))
        }
        return found
    }

    /// With the id and the name that its activity has now.
    package func resolved(_ pomodoro: Pomodoro) throws -> Pomodoro {
        try owners(in: record(over: Interval(from: pomodoro.start, to: pomodoro.start))).resolved(pomodoro)
    }

    /// Adds one that was not timed.
    package func logging(_ focus: Focus, at start: Instant, length: Span?) throws -> Correction {
        let engine = try engine()
        let end = start + (length ?? engine.settings.rhythm.work)
        var new = Pomodoro(
            id: "\(start.seconds)-\(Line.newID())", activityID: nil, activity: nil, start: start, end: end)
        new.outcome = .finished
        new.file(under: engine.round(of: focus, at: start))
        let nearby = try record(over: Interval(from: start - .days(2), to: end))
        try engine.requireRoom(for: new, among: nearby.pomodoros.map(owners(in: nearby).resolved), at: now)
        return Correction(before: nil, after: new)
    }

    package func voiding(_ pomodoro: Pomodoro) throws -> Correction {
        guard pomodoro.outcome != .void else { throw Fault(tr("that Pomodoro is already void")) }
        var voided = pomodoro
        voided.outcome = .void
        return Correction(before: pomodoro, after: voided)
    }

    package func moving(_ pomodoro: Pomodoro, to focus: Focus) throws -> Correction {
        var moved = pomodoro
        try moved.file(under: engine().round(of: focus, at: pomodoro.start))
        return Correction(before: pomodoro, after: moved)
    }

    private func owners(in record: PomodoroRecord) throws -> Owners {
        try Owners(present: engine().presentActivities, past: record.removedActivities + record.doneActivities)
    }

    private func record(over span: Interval) throws -> PomodoroRecord {
        let unsaved = try unsavedRecords()
        let reader = try LedgerReader(at: paths.database)
        var record = try reader.record(over: span)
        // The evaluator may have recorded them by now.
        let isSaved = try unsavedPomodoros().first.flatMap { try reader.pomodoro(id: $0.id) } != nil
        if !isSaved { record.add(unsaved) }
        return record
    }

    private func unsavedPomodoros() throws -> [Pomodoro] {
        try unsavedRecords().compactMap { if case .pomodoro(let pomodoro) = $0 { pomodoro } else { nil } }
    }
}

extension Engine {
    /// Of an activity that repeats, the round that was open at that time.
    fileprivate func round(of focus: Focus, at time: Instant) -> Focus {
        guard case .activity(let activity) = focus, activity.opp != nil else { return focus }
        return pomodoroState.lists.archive.first { $0.opp == activity.opp && ($0.doneAt ?? time) > time }.map(
            Focus.activity) ?? focus
    }
}

extension Pomodoro {
    fileprivate mutating func file(under focus: Focus) {
        activity = focus.name
        activityID = nil
        opp = nil
        switch focus {
        case .activity(let activity): activityID = activity.id
        case .opp(let tracker): opp = tracker.key
        case .new: break
        }
    }
}
