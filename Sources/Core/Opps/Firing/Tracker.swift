import Bus
import Text

/// One Opp and its state.
package struct Tracker: Sendable {
    package internal(set) var opp: Opp
    package internal(set) var state: OppState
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

    /// The latest alert, if it can still be answered.
    package var openAlert: String? { state.alerts.open.last == state.alerts.latest ? state.alerts.latest : nil }

    /// The alert that should be on the screen.
    package var alertOnShow: String? { state.alerts.isOnShow && !opp.options.isDisabled ? state.alerts.latest : nil }

    /// Whether it can still alert.
    package var isLive: Bool { !opp.options.isDisabled && (!state.firing.isRetired || state.firing.owesAlert) }

    /// Judges its WHEN at `now`, and brings its memory, its arming and its wake time up to date. Nil if it has no
    /// need to be judged.
    mutating func judge(at now: Instant, in world: World, tally: inout Tally?) -> Truth? {
        wakeAt = .never
        guard isLive || tally != nil || alertOnShow != nil else { return nil }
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

        wakeAt = verdict.until
        wake(at: state.firing.snoozedUntil ?? state.firing.repeatAt, after: now)
        if state.firing.isArmed { wake(at: quietUntil, after: now) }
        return verdict.truth
    }

    /// Takes its alert off show if the chance that it told of has passed, and returns that alert's id.
    mutating func withdrawPassedChance() -> String? {
        guard isFalse, state.alerts.isOnShow, !opp.containsMoment else { return nil }
        state.alerts.isOnShow = false
        return state.alerts.latest
    }

    /// Since when an alert has been due, if one is, given the value that its WHEN has just been judged to have.
    /// While time is not watched nothing is due, but a moment that passes is remembered.
    mutating func passGates(given truth: Truth, at now: Instant, in world: World, isWatched: Bool) -> Instant? {
        var isOpen = false
        if truth == .yes {
            let holds = holds(at: now, in: world)
            isOpen = holds.isEmpty
            for case .quietHours(let end) in holds { wake(at: end, after: now) }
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

    /// Records a firing, and returns its alert's id: its own, or that of the summary which tells of it.
    mutating func fire(at now: Instant, as summary: String? = nil) -> String {
        state.alerts.countInSecond = state.lastFired == now ? state.alerts.countInSecond &+ 1 : 1
        let own = Alert.id(of: opp.name, at: now, serial: state.alerts.countInSecond)
        let id = summary ?? own + state.alerts.idSuffix(at: now)
        let repeatEvery = opp.options.repeatEvery
        // A snooze or a repeat can fire it while it is false, and being false arms it.
        let staysArmed = isFalse || (repeatEvery != nil && !opp.containsMoment)
        let repeatAt = opp.containsMoment ? repeatEvery.map { now + $0 } : nil
        state.firing.handle(.fired(staysArmed: staysArmed, retires: opp.options.isOnce, repeatAt: repeatAt))
        state.alerts.add(id)
        state.lastFired = now
        state.skipsUntil = nil
        wakeAt = min(wakeAt, repeatAt ?? .never, staysArmed ? now + opp.quietTime : .never)
        return id
    }

    /// Applies an answer to one of its open alerts.
    mutating func answer(_ answer: Answer, to id: String, at now: Instant, in world: World) {
        state.alerts.isOnShow = false
        if answer.action != .snooze { state.alerts.close(id) }
        switch answer.action {
        case .snooze:
            state.firing.handle(.snoozed(until: now + answer.snooze))
        case .nextTime:
            skipWindow(at: now, in: world)
        case .accept:
            state.lastAccepted = now
            state.firing.handle(.answered(retires: opp.options.isUntilAccepted))
        case .dismiss, .done, .next, .count:
            state.firing.handle(.answered(retires: false))
        }
    }

    /// Lets this window go, and has the next one alert, even if a quiet time or `once` would have kept it silent.
    private mutating func skipWindow(at now: Instant, in world: World) {
        let end = opp.containsMoment ? now : ComingWindows(of: self, at: now, in: world).closesAt
        state.skipsUntil = end ?? min(quietUntil ?? now, now + Opp.defaultQuietTime)
        state.firing.handle(.putOff(revives: opp.options.isOnce))
    }

    /// Takes a new definition. It starts afresh if its WHEN changed or it was switched on.
    mutating func become(_ new: Opp, at now: Instant) {
        let isChanged = new.condition != opp.condition
        if isChanged || (opp.options.isDisabled && !new.options.isDisabled) { restart(at: now) }
        // A limit that the user set outlives an edit. The default one would only hide the edit's effect.
        if isChanged, new.options.atMostEvery == nil, state.lastFired != now { state.lastFired = nil }
        let canRetire = new.options.isOnce || new.options.isUntilAccepted
        state.firing.handle(.redefined(repeats: new.options.repeatEvery != nil, canRetire: canRetire))
        opp = new
    }

    mutating func restart(at now: Instant) {
        state.firing = FiringState()
        state.memory = Memory()
        state.momentsFrom = nil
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

    private mutating func wake(at deadline: Instant?, after now: Instant) {
        if let deadline, deadline > now { wakeAt = min(wakeAt, deadline) }
    }
}
