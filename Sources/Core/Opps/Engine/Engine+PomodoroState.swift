import Bus
import Pomodoro
import Text

/// The engine's side of the Pomodoro: its commands, its alarms and the answers to them.
extension Engine {
    package var pomodoroState: PomodoroState { world.pomodoroState }

    package func today(at now: Instant) -> Day { settings.rhythm.day(of: now, in: settings.zone) }

    /// The timer as it is shown.
    package var timerState: TimerState {
        let now = now ?? Instant(seconds: 0)
        var state = TimerState(pomodoroState, at: now, rhythm: settings.rhythm, zone: settings.zone)
        guard case .overdue(_, _, let due) = world.timer.phase, !pomodoroState.openAlarms.isEmpty, now < due + .days(1)
        else { return state }
        let meetings = meetings(in: Interval(from: due, to: due + .days(1)))
        let end = meetings.reduce(due) { $1.start <= $0 ? max($0, $1.end) : $0 }
        state.heldUntil = end > now ? end : nil
        return state
    }

    /// The id of the latest alarm that waits for an answer. That a break is over is no news in a meeting, or hours later.
    package var alarmOnShow: String? {
        let timer = timerState
        let isNews = timer.heldUntil == nil && (timer.phase != .idle || timer.sleptSince != nil)
        return isNews ? pomodoroState.openAlarms.last : nil
    }

    /// When `timerState` next changes with no line and no alarm.
    package var nextTimerChange: Instant? {
        now.flatMap { timerState.nextChange(of: world.timer, after: $0, rhythm: settings.rhythm, zone: settings.zone) }
    }

    /// What the next Pomodoro is for.
    package var nextFocus: String? { focusInHand ?? pomodoroState.lists[.todo].first?.name }

    /// The name of the activity or the open Opp that is in hand.
    package var focusInHand: String? { oppInHand?.name ?? pomodoroState.inHand?.name }

    private var oppInHand: Opp? { pomodoroState.oppInHand == nil ? nil : focusedIndex.map { trackers[$0].opp } }

    /// The busy events that touch `span`, earliest first.
    package func meetings(in span: Interval) -> [Agenda.Event] { world.meetings(in: span) }

    /// Whether the calendars tell of all of `span`.
    package func knowsCalendar(for span: Interval) -> Bool {
        world.coverage(for: span.to - span.from, at: span.from).truth == .yes
    }

    /// Brings the timer up to `time` where no alarm can be given. Returns what that adds to the statistics.
    package mutating func settleTimer(at time: Instant) -> [PomodoroState.Record] {
        var records: [PomodoroState.Record] = []
        while let rung = world.pomodoroState.ring(at: time, rhythm: settings.rhythm) { records += rung.records }
        if plannedDayStart <= time { beginPlannedDay(at: time) }
        invalidate(.pomodoro)
        return records
    }

    mutating func awaitPlannedDay() {
        plannedDayStart =
            pomodoroState.firstPlannedDay.map { settings.rhythm.end(of: $0.advanced(by: -1), in: settings.zone) }
            ?? .never
    }

    mutating func beginPlannedDay(at now: Instant) {
        // Where the clock is set back, the day's start can come before its first hour.
        let first = pomodoroState.firstPlannedDay ?? today(at: now)
        world.pomodoroState.begin(max(first, today(at: now)), rhythm: settings.rhythm)
        awaitPlannedDay()
    }

    mutating func ringAlarms(at now: Instant) {
        while let (alarm, due, records) = world.pomodoroState.ring(at: now, rhythm: settings.rhythm) {
            if focusedIndex == nil { world.pomodoroState.leaveOpp() }
            let alert = translated { Alert(alarm, due: due, at: now, in: world) }
            world.pomodoroState.openAlarms = pomodoroState.openAlarms.suffix(7) + [alert.id]
            effects += records.map(Effect.record) + [.alert(alert, at: now)]
            invalidate(.pomodoro)
        }
    }

    /// The open Opp that the running Pomodoro, or the last one, is spent on.
    private var focusedIndex: Int? {
        guard let key = pomodoroState.currentOpp?.key, let now else { return nil }
        return trackers.firstIndex(where: { $0.key == key && $0.opensAt(after: now, in: world) == nil })
    }

    mutating func perform(_ given: PomodoroCommand, at now: Instant) throws {
        var command = given
        if case .startOnOpp(let name, _, let length) = given {
            command = try .startOnOpp(name: name, key: trackers[index(ofOpp: name)].key, length: length)
        }
        if case .correct(let correction) = given, correction.before == nil {
            try requireRoom(for: correction.after, at: now)
        }
        let wasAsking = pomodoroState.slept != nil
        try carryOutWithThings(command, at: now)
        awaitPlannedDay()
        switch command {
        case .start, .startOnOpp, .abort, .count: closeAlarms { _ in true }
        case .correct where wasAsking && pomodoroState.slept == nil: closeAlarms { _ in true }
        default: break
        }
    }

    mutating func keepRecords(of command: PomodoroCommand, at now: Instant) throws {
        let records = try world.pomodoroState.perform(
            command, at: now, today: today(at: now), rhythm: settings.rhythm, origin: origin)
        effects += records.map(Effect.record)
        invalidate(.pomodoro)
    }

    /// Throws if a Pomodoro that is added by hand ends in the future, or overlaps one of `others` or one that has no
    /// outcome yet.
    package func requireRoom(for new: Pomodoro, among others: [Pomodoro] = [], at now: Instant) throws {
        let zone = settings.zone
        guard new.end <= now else {
            throw PomodoroRefusal.inFuture.fault(new.activity ?? "", zone.time(new.end, seenFrom: now))
        }
        var running = world.timer.running
        running?.end = now
        let taken =
            others.filter { [.finished, .aborted].contains($0.outcome) }
            + [running, pomodoroState.slept].compactMap(\.self)
        guard let other = taken.first(where: { $0.start < new.end && new.start < $0.end }) else { return }
        let times = "\(zone.time(other.start, seenFrom: now))–\(zone.time(other.end))"
        throw PomodoroRefusal.overlap.fault(other.activity ?? "", "\(times) (\(other.shortID))")
    }

    /// The activities and the Opps that Pomodoros can be filed under.
    package var presentActivities: [ActivityFacts] {
        let opps = trackers.map { tracker in
            var facts = ActivityFacts(id: tracker.key, name: tracker.opp.name)
            facts.project = tracker.opp.options.list
            return facts
        }
        return opps + pomodoroState.lists.all.map(ActivityFacts.init)
    }

    mutating func answerAlarm(_ id: String, with action: Answer.Action, at now: Instant) throws {
        switch action {
        case .done:
            if let activity = pomodoroState.current, activity.doneAt == nil {
                try perform(.finish(name: activity.name), at: now)
            } else if let index = focusedIndex {
                try apply(.done(on: nil), to: index, at: now)
                world.pomodoroState.leaveOpp()
            }
        case .next:
            try perform(oppInHand.map { .startOnOpp(name: $0.name) } ?? .start(activity: nextFocus), at: now)
        case .count: try perform(.count(true), at: now)
        case .dismiss where id == pomodoroState.openAlarms.last && pomodoroState.slept != nil:
            if !settings.rhythm.isFromFirstRelease { try perform(.count(false), at: now) }
        case .accept, .dismiss, .nextTime: break
        case .snooze: throw PomodoroRefusal.alarmSnoozed.fault()
        }
        effects.append(.answered(alert: id, action, at: now))
        closeAlarms { $0 == id }
    }

    private mutating func closeAlarms(where matches: (String) -> Bool) {
        effects += pomodoroState.openAlarms.filter(matches).map(Effect.withdraw)
        world.pomodoroState.openAlarms.removeAll(where: matches)
    }
}
