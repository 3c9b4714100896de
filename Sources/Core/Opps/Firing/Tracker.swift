import Bus
import Text

/// One Opp and its state.
package struct Tracker: Sendable {
    package internal(set) var opp: Opp {
        didSet { savedEntry = nil }
    }
    package internal(set) var state: OppState {
        didSet { savedEntry = nil }
    }
    /// What a snapshot has of it, for as long as nothing has touched it since. It spares each save a look at every Opp.
    var savedEntry: Snapshot.Entry?
    /// Where in the world's fences each of its place conditions has its own.
    var fences: [Int] = []
    /// When it must be judged again if no line comes.
    var wakeAt = Instant.never
    /// Whether its WHEN was false when it was last judged.
    private var isFalse = false

    init(_ opp: Opp, state: OppState = OppState()) {
        self.opp = opp
        self.state = state
    }

    /// An Opp that is added at `now`. `origin` tells that apart from any other adding, on any device, so the Opp is never
    /// taken for another with its name.
    init(adding opp: Opp, at now: Instant?, origin: String) {
        self.init(opp, state: OppState(activeFrom: now))
        guard let now else { return }
        state.key = "\(opp.name) \(opp.rule) \(now.seconds) \(origin)".fingerprint
    }

    /// What every device knows it by. An Opp that was given no key goes by its first name.
    package var key: String { state.key ?? opp.name }

    /// It stays the same through every edit and change of name.
    package var id: String { key.fingerprint }

    var quietUntil: Instant? { state.skipsUntil ?? state.lastFired.map { $0 + opp.quietTime } }

    /// The firing to come that a Done has stood for.
    package var doneAheadOf: Instant? { state.turn.doneAhead?.from }

    /// The latest alert, if it can still be answered.
    package var openAlert: String? {
        if let latest = state.alerts.latest, state.alerts.open.last == latest { return latest }
        return state.events.last(where: \.isOpen)?.id
    }

    /// When it last alerted, of itself or of its deadline.
    package var lastAlert: Instant? {
        [state.lastFired, state.due.toldAt, state.due.warnedAt].compactMap(\.self).max()
    }

    /// Whether the alert with this id is one of its own, and can still be answered.
    package func canAnswer(_ id: String) -> Bool {
        state.alerts.open.contains(id) || state.due.alert == id || state.events.contains { $0.isOpen && $0.id == id }
    }

    /// The alerts that should be on the screen.
    package var alertsOnShow: [String] {
        guard !opp.options.isDisabled else { return [] }
        let own = state.alerts.isOnShow ? state.alerts.latest : nil
        let shared = state.due.isShared && state.due.snoozedUntil == nil ? state.due.alert : nil
        return [own, shared].compactMap(\.self) + state.events.filter(\.isOnShow).map(\.id)
    }

    /// Whether it can still alert.
    package var isLive: Bool {
        guard !opp.options.isDisabled, !isFinished else { return false }
        return !state.firing.isRetired || state.firing.owesAlert || state.events.contains { $0.returnsAt != nil }
    }

    /// Judges its WHEN at `now`, and brings its memory, its arming and its wake time up to date. Nil if it has no
    /// need to be judged.
    mutating func judge(at now: Instant, in world: World, tally: inout Tally?) -> Truth? {
        wakeAt = .never
        guard isLive || tally != nil || (state.alerts.isOnShow && !opp.options.isDisabled) else { return nil }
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
        if isFalse || judge.momentStarted { state.firing.handle(.rearmed) }
        if isFalse, !opp.containsMoment { state.turn.alertCount = 0 }
        wakeAt = verdict.until
        if let lateness = opp.options.lateness {
            linger(for: lateness, given: verdict.truth, judge.momentStarted, at: now)
        }
        if opp.goal != nil { followDays(given: verdict.truth, at: now, in: world) }
        for event in state.events { wake(at: event.returnsAt, after: now) }
        wake(at: state.firing.snoozedUntil ?? state.firing.repeatAt, after: now)
        if state.firing.isArmed { wake(at: quietUntil, after: now) }
        return verdict.truth
    }

    /// Has a moment last while the rest of the WHEN is unknown.
    private mutating func linger(for lateness: Span, given truth: Truth, _ hasStarted: Bool, at now: Instant) {
        if truth == .unknown, hasStarted { state.memory.lingersUntil = now + lateness }
        guard let end = state.memory.lingersUntil else { return }
        // The alert of this second still needs the moment, to say why it comes.
        let newEnd = truth == .unknown ? end : min(end, now + .seconds(1))
        state.memory.lingersUntil = newEnd > now ? newEnd : nil
        wake(at: newEnd, after: now)
    }

    /// Takes its alert off show if the chance that it told of has passed, and returns that alert's id.
    mutating func withdrawPassedChance() -> String? {
        guard isFalse, state.alerts.isOnShow, !opp.containsMoment, state.alerts.latest != state.due.alert else {
            return nil
        }
        state.alerts.isOnShow = false
        return state.alerts.latest
    }

    /// Since when an alert has been due, if one is, given the value that its WHEN has just been judged to have.
    /// While time is not watched nothing is due, but a moment that passes is remembered.
    mutating func passGates(given truth: Truth, at now: Instant, in world: World, isWatched: Bool) -> Instant? {
        if let start = silentUntil(after: now, in: world, countingPostponement: false) {
            if (state.firing.followUp.time ?? now) <= now { state.firing.handle(.settled) }
            wake(at: start, after: now)
            return nil
        }
        var isOpen = false
        if truth == .yes {
            let holds = holds(at: now, in: world)
            isOpen = holds.allSatisfy(\.takesAFiring)
            for hold in holds where hold.endsByTheClock { wake(at: hold.end, after: now) }
            if isOpen, opp.containsMoment, state.firing.snoozedUntil == nil { state.turn.alertCount = 0 }
        }
        if let end = state.firing.snoozedUntil {
            guard isWatched, end <= now else { return nil }
            // A snoozed moment has passed, so it comes back whatever its WHEN is now.
            if opp.containsMoment { return end }
            return isOpen ? now : nil
        }
        guard isWatched else {
            if isOpen, state.memory.occurrences.contains(where: { $0 != nil }) { state.firing.handle(.missed(at: now)) }
            return nil
        }
        if isOpen { return now }
        return state.firing.missed ?? state.firing.repeatAt.flatMap { $0 <= now ? $0 : nil }
    }

    /// Records a firing, which may have no alert of its own.
    mutating func fire(at now: Instant, dueSince: Instant, in world: World, mayRepeat: Bool = true) {
        let isReturn = state.firing.snoozedUntil != nil
        if isReturn || opp.options.repeatEvery == nil { state.turn.alertCount = 0 }
        if state.turn.alertCount == 0, !isReturn || state.turn.since == nil { state.turn.since = dueSince }
        if opp.options.repeatEvery != nil { state.turn.alertCount += 1 }
        let hasRepeats = mayRepeat && state.turn.alertCount <= (opp.options.mostRepeats ?? .max)
        let repeatEvery = hasRepeats ? opp.options.repeatEvery : nil
        // A snooze or a repeat can fire it while it is false, and being false arms it.
        let staysArmed = isFalse || (repeatEvery != nil && !opp.containsMoment)
        let repeatAt = opp.containsMoment ? repeatEvery.map { now + $0 } : nil
        state.firing.handle(.fired(staysArmed: staysArmed, retires: opp.options.isOnce, repeatAt: repeatAt))
        state.alerts.countInSecond = state.lastFired == now ? state.alerts.countInSecond &+ 1 : 1
        state.lastFired = now
        state.skipsUntil = opp.asksDaily && opp.options.atMostEvery == nil ? world.midnight(after: now) : nil
        state.turn.armsAfter = opp.asksDaily ? now : nil
        state.turn.isOwed = opp.goal == .repeatingTask
        state.turn.isPostponed = false
        state.beforeDone = []
        if let ahead = state.turn.doneAhead, ahead.to <= now { state.turn.doneAhead = nil }
        wakeAt = min(wakeAt, repeatAt ?? .never, staysArmed ? state.skipsUntil ?? now + opp.quietTime : .never)
        if opp.asksDaily { followDays(given: .unknown, at: now, in: world) }
    }

    /// Opens the alert of the firing that has just been recorded, and returns its id: its own, or that of the summary
    /// which tells of it.
    mutating func addAlert(at now: Instant, as summary: String? = nil) -> String {
        let own = Alert.id(of: opp.name, at: now, serial: state.alerts.countInSecond)
        let id = summary ?? own + state.alerts.idSuffix(at: now)
        state.alerts.add(id)
        return id
    }

    /// Records a firing that the user has let go, or has done ahead.
    mutating func passOver(at now: Instant, dueSince: Instant, in world: World) {
        let wasSkipped = state.turn.skipsNext
        fire(at: now, dueSince: dueSince, in: world, mayRepeat: !opp.containsMoment)
        state.turn.skipsNext = false
        state.turn.isOwed = false
        if !wasSkipped { state.turn.armsAfter = nil }
    }

    /// Takes a new definition. It starts afresh if its WHEN changed or it was switched on.
    mutating func become(_ new: Opp, at now: Instant) {
        let isChanged = new.condition != opp.condition
        let isSwitchedOn = opp.options.isDisabled && !new.options.isDisabled
        if isChanged || isSwitchedOn { restart(at: now) }
        if isSwitchedOn { state.due.since = nil }
        // A limit that the user set outlives an edit. The default one would only hide the edit's effect.
        if isChanged, new.options.atMostEvery == nil, state.lastFired != now { state.lastFired = nil }
        let canRetire = new.options.isOnce || new.options.isUntilAccepted
        state.firing.handle(.redefined(repeats: new.options.repeatEvery != nil, canRetire: canRetire))
        followGoal(becoming: new, at: now)
        opp = new
    }

    /// A new deadline is told of afresh, and a thing of another kind keeps nothing of the old kind but its completions.
    private mutating func followGoal(becoming new: Opp, at now: Instant) {
        guard new.options != opp.options else { return }
        state.beforeDone = []
        if new.goal?.deadline != opp.goal?.deadline {
            if let id = state.due.alert, state.alerts.latest == id { state.alerts.closeAll() }
            state.due = DueState(since: new.goal?.deadline == nil ? nil : now)
        } else if new.options.warning != opp.options.warning, state.due.toldAt == nil {
            state.due.warnedAt = nil
            state.due.warnsFrom = now
        }
        if new.goal == nil { state.turn.trueSince = nil }
        if new.isPlanned != opp.isPlanned || new.options.length == nil { leavePlan(for: new) }
        if new.goal?.deadline != opp.goal?.deadline { state.plan.isShortfallTold = false }
        if new.goal?.isTask != true { state.progress.finishedAt = nil }
        if new.goal != .repeatingTask {
            state.turn.isOwed = false
            state.turn.doneAhead = nil
        }
        if new.asksDaily, !state.firing.isArmed, state.turn.armsAfter == nil { state.turn.armsAfter = state.lastFired }
        if opp.asksDaily, !new.asksDaily || new.options.atMostEvery != nil { state.skipsUntil = nil }
    }

    mutating func restart(at now: Instant) {
        state.firing = FiringState()
        state.memory = Memory()
        state.momentsFrom = nil
        state.skipsUntil = nil
        state.activeFrom = now
        state.turn = Turn(keepingChoicesOf: state.turn)
        state.events = []
        state.beforeDone = []
        if state.progress.lastAnswer != nil { shareAnswer(at: now) }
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

    mutating func wake(at deadline: Instant?, after now: Instant) {
        if let deadline, deadline > now { wakeAt = min(wakeAt, deadline) }
    }
}
