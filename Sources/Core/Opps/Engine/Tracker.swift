import Bus

/// One Opp and the rules by which it fires.
package struct Tracker: Sendable {
    enum Action {
        /// The caller then calls `fire`.
        case alert(dueSince: Instant)
        /// The chance that this alert told of has passed.
        case withdraw(alert: String)
    }

    package internal(set) var opp: Opp
    package internal(set) var state: OppState
    /// Where in the world's fences each of its place conditions has its own.
    var fences: [Int] = []
    /// When it must be judged again if no line comes.
    var wakeAt = Instant.never
    private var isFalse = false

    init(_ opp: Opp, state: OppState = OppState()) {
        self.opp = opp
        self.state = state
    }

    package var quietUntil: Instant? { state.skipsUntil ?? state.lastFired.map { $0 + opp.quietTime } }

    /// The latest alert, if it can still be answered.
    package var openAlert: String? { state.openAlerts.last == state.latestAlert ? state.latestAlert : nil }

    /// The alert that should be on the screen.
    package var alertOnShow: String? { state.isOnShow && !opp.options.isDisabled ? state.latestAlert : nil }

    /// Whether it can still alert.
    package var isLive: Bool {
        !opp.options.isDisabled
            && (!state.isRetired || state.snoozedUntil != nil || state.repeatAt != nil || state.missed != nil)
    }

    /// Brings the state up to `now`, and says what is to be done.
    /// While time is not watched, nothing is due, but a moment that passes is remembered.
    mutating func judge(at now: Instant, in world: World, isWatched: Bool, tally: inout Tally?) -> Action? {
        wakeAt = .never
        guard isLive || tally != nil || (state.isOnShow && !opp.options.isDisabled) else { return nil }
        if let start = state.activeFrom, now < start {
            wakeAt = start
            return nil
        }
        var judge = makeJudge(at: now)
        if tally != nil { judge.findings = [] }
        let verdict = judge.verdict(on: opp.condition, in: world)
        if let finding = judge.findings?.first { tally?.note(finding, at: now) }
        state.memory = judge.memory
        isFalse = verdict.truth == .no
        if isFalse || judge.momentStarted { state.isArmed = true }
        wakeAt = verdict.until
        wake(at: state.snoozedUntil, after: now)
        wake(at: state.repeatAt, after: now)
        if state.isArmed { wake(at: quietUntil, after: now) }

        if verdict.truth == .no, state.isOnShow, !opp.containsMoment, let id = state.latestAlert {
            state.isOnShow = false
            return .withdraw(alert: id)
        }
        var mayAlert = verdict.truth == .yes
        if mayAlert, opp.waits, let end = world.endOfHold(at: now) {
            mayAlert = false
            wakeAt = min(wakeAt, end)
        }
        if let start = state.momentsFrom, now < start, opp.isTimed { mayAlert = false }
        return dueTime(at: now, mayAlert: mayAlert, isWatched: isWatched).map(Action.alert)
    }

    private mutating func wake(at deadline: Instant?, after now: Instant) {
        if let deadline, deadline > now { wakeAt = min(wakeAt, deadline) }
    }

    private mutating func dueTime(at now: Instant, mayAlert: Bool, isWatched: Bool) -> Instant? {
        if let end = state.snoozedUntil {
            guard isWatched, end <= now else { return nil }
            return opp.containsMoment ? end : mayAlert ? now : nil
        }
        let isDue = mayAlert && state.isArmed && !state.isRetired && quietUntil ?? now <= now
        guard isWatched else {
            if isDue, state.memory.occurrences.contains(where: { $0 != nil }) {
                state.missed = now
                state.isArmed = false
            }
            return nil
        }
        return isDue ? now : state.missed ?? state.repeatAt.flatMap { $0 <= now ? $0 : nil }
    }

    /// Records a firing, and returns its alert's id: its own, or that of the summary which tells of it.
    mutating func fire(at now: Instant, as summary: String? = nil) -> String {
        state.firingsInSecond = state.lastFired == now ? state.firingsInSecond &+ 1 : 1
        let id = summary ?? Alert.id(of: opp.name, at: now, serial: state.firingsInSecond)
        let repeatEvery = opp.options.repeatEvery
        // A snooze or a repeat can fire it while it is false, and being false arms it.
        state.isArmed = isFalse || (repeatEvery != nil && !opp.containsMoment)
        state.isRetired = state.isRetired || opp.options.isOnce
        state.lastFired = now
        state.repeatAt = opp.containsMoment ? repeatEvery.map { now + $0 } : nil
        state.snoozedUntil = nil
        state.missed = nil
        state.skipsUntil = nil
        state.latestAlert = id
        state.isOnShow = true
        if state.openAlerts.count >= OppState.openAlertLimit { state.openAlerts.removeFirst() }
        state.openAlerts.append(id)
        wakeAt = min(wakeAt, state.repeatAt ?? .never, state.isArmed ? now + opp.quietTime : .never)
        return id
    }

    /// Applies an answer to one of its open alerts.
    mutating func answer(_ answer: Answer, to id: String, at now: Instant, in world: World) {
        state.repeatAt = nil
        state.isOnShow = false
        state.snoozedUntil = answer.action == .snooze ? now + answer.snooze : nil
        if answer.action != .snooze { state.openAlerts.removeAll { $0 == id } }
        if answer.action == .nextTime { skipWindow(at: now, in: world) }
        guard answer.action == .accept else { return }
        state.lastAccepted = now
        if opp.options.isUntilAccepted { state.isRetired = true }
    }

    /// Lets this window go, and has the next one alert, even if a quiet time or `once` would have kept it silent.
    private mutating func skipWindow(at now: Instant, in world: World) {
        let end = ComingWindows(of: self, at: now, in: world).closesAt
        state.skipsUntil = opp.containsMoment ? now : end ?? min(quietUntil ?? now, now + Opp.defaultQuietTime)
        state.isArmed = false
        if opp.options.isOnce { state.isRetired = false }
    }

    /// Takes a new definition. It starts afresh if its WHEN changed or it was switched on.
    mutating func become(_ new: Opp, at now: Instant) {
        let isChanged = new.condition != opp.condition
        if isChanged || (opp.options.isDisabled && !new.options.isDisabled) { restart(at: now) }
        // A limit that the user set outlives an edit. The default one would only hide the edit's effect.
        if isChanged, new.options.atMostEvery == nil, state.lastFired != now { state.lastFired = nil }
        if new.options.repeatEvery == nil { state.repeatAt = nil }
        if state.isRetired, !new.options.isOnce, !new.options.isUntilAccepted { state.isRetired = false }
        opp = new
    }

    mutating func restart(at now: Instant) {
        state.isArmed = true
        state.isRetired = false
        state.snoozedUntil = nil
        state.repeatAt = nil
        state.missed = nil
        state.momentsFrom = nil
        state.memory = Memory()
        state.skipsUntil = nil
        state.activeFrom = now
    }

    func finding(at now: Instant, in world: World) -> Finding {
        var judge = makeJudge(at: now)
        judge.findings = []
        _ = judge.verdict(on: opp.condition, in: world)
        guard let finding = judge.findings?.first else { preconditionFailure("a walk leaves one finding") }
        return finding
    }

    private func makeJudge(at now: Instant) -> Judge {
        Judge(now: now, fences: fences, lastAccepted: state.lastAccepted, memory: state.memory)
    }
}
