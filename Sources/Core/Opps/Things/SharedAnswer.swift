import Bus

/// How the user's latest word on an Opp left it. Other devices take it over, so that one answer does for all.
struct SharedAnswer: Sendable, Equatable, Payload {
    var at: Instant
    /// The occasion that was answered, and how the next stands.
    var turn: Turn
    var snoozedUntil: Instant?
    var dueSnoozedUntil: Instant?
    var quietUntil: Instant?
    var isRetired: Bool

    init(of state: OppState, at time: Instant) {
        at = time
        turn = state.turn
        turn.alertCount = 0
        turn.trueSince = nil
        snoozedUntil = state.firing.snoozedUntil
        dueSnoozedUntil = state.due.snoozedUntil
        quietUntil = state.skipsUntil
        isRetired = state.firing.isRetired
    }

    init(data: JSONObject) throws {
        at = try data.required("at")
        turn = try Turn(data: data)
        snoozedUntil = try data.optional("snoozed_until")
        dueSnoozedUntil = try data.optional("due_snoozed_until")
        quietUntil = try data.optional("quiet_until")
        isRetired = try data.optional("retired") ?? false
    }

    var data: JSONObject {
        let own = JSONObject([
            "at": at, "snoozed_until": snoozedUntil, "due_snoozed_until": dueSnoozedUntil, "quiet_until": quietUntil,
            "retired": isRetired ? true : nil,
        ])
        return own + turn.data
    }
}

extension Tracker {
    /// Each answer is dated after the one before, so that a device whose clock is behind still has the last word.
    mutating func shareAnswer(at now: Instant) {
        let time = max(now, state.progress.lastAnswer.map { $0.at + .seconds(1) } ?? now)
        state.progress.lastAnswer = SharedAnswer(of: state, at: time)
    }

    /// Takes over what has been done and answered on other devices.
    mutating func adopt(_ progress: Progress, at now: Instant, in world: World) {
        let old = state.progress
        let kept = old.completions.compactMap { own in progress.completions.first { $0.id == own.id } }
        let added = progress.completions.filter { !kept.contains($0) }.sorted { ($0.at, $0.id) < ($1.at, $1.id) }
        state.progress = progress
        state.progress.completions = kept + added
        state.beforeDone = []
        if progress.completions != old.completions { state.lastAccepted = progress.lastDone }
        if let answer = progress.lastAnswer, answer != old.lastAnswer { adopt(answer, at: now) }
        // A completion from another program comes with no answer.
        if state.turn.isOwed, progress.lastAnswer == old.lastAnswer,
            added.contains(where: { $0.at >= (state.turn.since ?? .never) })
        {
            state.turn.isOwed = false
            closeAlerts()
        }
        if !added.isEmpty, opensAt(after: now, in: world) != nil { closeAlerts() }
    }

    private mutating func adopt(_ answer: SharedAnswer, at now: Instant) {
        let snooze = answer.snoozedUntil.flatMap { $0 > now ? $0 : nil }
        let hasNewerOccasion = state.turn.since.map { $0 > answer.at } ?? false
        let missed = state.firing.missed.flatMap { $0 > answer.at ? $0 : nil }
        if !hasNewerOccasion || answer.isRetired || snooze != nil {
            let isNews = answer.turn.since.map { $0 > (state.lastFired ?? Instant(seconds: 0)) } ?? false
            let due = state.due
            closeAlerts()
            // A deadline that has spoken since is still news.
            if max(due.toldAt ?? answer.at, due.warnedAt ?? answer.at) > answer.at { reopen(due) }
            if isNews { state.lastFired = answer.turn.since.map { min($0, now) } }
            if isNews, now - answer.at < .hours(12) { state.firing.handle(.putOff(revives: false)) }
            state.turn.since = answer.turn.since
            state.turn.isOwed = answer.turn.isOwed
            state.turn.armsAfter = answer.turn.armsAfter
            state.skipsUntil = answer.quietUntil
            if let missed, !answer.isRetired { state.firing.handle(.missed(at: missed)) }
            if let snooze { state.firing.handle(.snoozed(until: snooze)) }
            state.turn.isPostponed = snooze != nil && answer.turn.isPostponed
            state.turn.skipsNext = answer.turn.skipsNext
            if opp.goal?.habit?.period == .day, answer.turn.armsAfter == nil {
                state.firing.handle(.rearmed)
            }
        }
        state.turn.doneAhead = answer.turn.doneAhead
        state.turn.pins = answer.turn.pins.filter { $0 > now }
        state.turn.daysOff = answer.turn.daysOff
        state.due.snoozedUntil = answer.dueSnoozedUntil.flatMap { $0 > now ? $0 : nil }
        let canRetire = opp.options.isOnce || opp.options.isUntilAccepted
        if !hasNewerOccasion || answer.isRetired { state.firing.handle(.retirement(answer.isRetired && canRetire)) }
    }

    private mutating func reopen(_ due: DueState) {
        guard let id = due.alert else { return }
        state.due = due
        if !due.isShared { state.alerts.add(id) }
    }
}
