import Bus
import Zones

/// Which `due` alerts a task has given.
struct DueState: Sendable, Equatable, Payload {
    /// When it got its deadline. A warning before then is dropped, and so is all for a deadline before then.
    var since: Instant?
    /// When it got its warning, if that was later.
    var warnsFrom: Instant?
    /// For a repeating task with a warning: the time that its latest warning is for, until that comes.
    var occasion: Instant?
    var warnedAt: Instant?
    var toldAt: Instant?
    /// The clock has been set far back since, so it may have told too early.
    var isDoubted = false
    var snoozedUntil: Instant?
    /// Its latest `due`, until that is answered for good.
    var alert: String?
    /// Whether that alert names other tasks too. It is then none of the Opp's own.
    var isShared = false

    init(since: Instant? = nil) { self.since = since }

    init(data: JSONObject) throws {
        since = try data.optional("since")
        warnsFrom = try data.optional("warns_from")
        occasion = try data.optional("occasion")
        warnedAt = try data.optional("warned_at")
        toldAt = try data.optional("told_at")
        isDoubted = try data.optional("doubted") ?? false
        snoozedUntil = try data.optional("snoozed_until")
        alert = try data.optional("alert")
        isShared = try data.optional("shared") ?? false
    }

    var data: JSONObject {
        JSONObject([
            "since": since, "warns_from": warnsFrom, "occasion": occasion, "warned_at": warnedAt,
            "told_at": toldAt, "doubted": isDoubted ? true : nil,
            "snoozed_until": snoozedUntil, "alert": alert, "shared": isShared ? true : nil,
        ])
    }

    mutating func closeAlert() {
        alert = nil
        isShared = false
        snoozedUntil = nil
    }

    /// What it told by a clock that was ahead is told again at the right time.
    mutating func follow(_ move: ClockMove) {
        since = since.map(move.moving(past:))
        warnsFrom = warnsFrom.map(move.moving(past:))
        snoozedUntil = snoozedUntil.map(move.moving(deadline:))
        let wasEarly = { (time: Instant?) in time.map { $0 > move.now + ClockChanges.harmless } ?? false }
        if move.leap != nil {
            if wasEarly(warnedAt) { warnedAt = nil }
            if wasEarly(toldAt) { toldAt = nil }
        } else if abs(move.length.seconds) > Span.days(1).seconds {
            isDoubted = move.length < .zero && wasEarly(toldAt)
        }
    }
}

extension Tracker {
    /// When its `due` alerts are to come. Nil unless it is an open task with a deadline.
    func dueTimes(in world: World) -> (usual: Instant, warning: Instant?)? {
        guard let deadline = opp.goal?.deadline, !isFinished, !opp.options.isDisabled else { return nil }
        let zone = world.zone
        let lastCall = zone.instant(on: deadline.day, at: world.settings.routine.lastCall)
        let usual = world.keptToWakingHours(deadline.time == nil ? lastCall : deadline.end(in: zone) - .hours(1))
        return (usual, warningTime(before: usual, in: world))
    }

    func warningTime(before time: Instant, in world: World) -> Instant? {
        guard let lead = opp.options.warning else { return nil }
        let rest = Span.seconds(lead.seconds % 86400)
        let sameTime = world.zone.instant(reading: world.zone.clock(at: time) - (lead.seconds - rest.seconds))
        let exact = (lead == rest ? time : sameTime) - rest
        // The user has chosen the hour of a moment, and so that of its warning.
        return opp.warnsOfEachTime && opp.containsMoment ? exact : world.keptToWakingHours(exact)
    }

    /// When its next `due` is to come. That is in the past if no alert could be given then.
    func nextDue(at now: Instant, in world: World) -> Instant? {
        guard !opp.warnsOfEachTime else { return nextWarning(at: now, in: world) }
        guard let (usual, warning) = dueTimes(in: world), let since = state.due.since,
            let end = opp.goal?.deadline?.end(in: world.zone)
        else { return nil }
        var times = [state.due.snoozedUntil]
        if since < end, state.due.toldAt == nil || state.due.isDoubted {
            times.append(max(usual, since))
            if let warning, warning >= (state.due.warnsFrom ?? since), state.due.warnedAt == nil {
                times.append(warning)
            }
        }
        return times.compactMap(\.self).min()
    }

    mutating func noteDue(alert id: String, isShared: Bool, at now: Instant, in world: World) {
        let times = dueTimes(in: world)
        if opp.warnsOfEachTime { state.due.occasion = warnedOccasion(at: now, in: world) }
        if let usual = times?.usual, usual <= now {
            state.due.toldAt = now
            state.due.isDoubted = false
        } else if opp.warnsOfEachTime || (times?.warning ?? .never) <= now {
            state.due.warnedAt = now
        }
        if let earlier = state.due.alert { state.alerts.close(earlier) }
        state.due.snoozedUntil = nil
        state.due.alert = id
        state.due.isShared = isShared
        state.beforeDone = []
        if !isShared { state.alerts.add(id) }
    }

    /// Any answer but Done to its `due`.
    mutating func answerDue(_ answer: Answer, to id: String, at now: Instant, in world: World) {
        if state.alerts.latest == id { state.alerts.isOnShow = false }
        // A repeating task's repeats are for the time that is owed, and its warning is for another.
        if state.firing.repeatAt != nil, !opp.warnsOfEachTime { state.firing.handle(.answered(retires: false)) }
        guard answer.action != .snooze else {
            state.due.snoozedUntil = now + answer.snooze
            return
        }
        state.alerts.close(id)
        state.due.closeAlert()
        guard answer.action == .nextTime else { return }
        if opp.warnsOfEachTime {
            skip(in: world)
        } else if opp.asksDaily, postponedUntil == nil {
            restUntilTomorrow(at: now, in: world)
        }
    }
}

extension Engine {
    /// When a task's next `due` alert comes.
    package func nextDue(of tracker: Tracker) -> Instant? {
        now.flatMap { now in tracker.nextDue(at: now, in: world).map { max($0, now) } }
    }

    /// Gives one `due` for all of these tasks.
    mutating func announceDeadlines(of indices: [Int], at now: Instant) {
        let tasks = indices.map { trackers[$0] }
        var alert = translated { Alert(due: tasks, at: now, in: world) }
        let stem = Alert.id(of: "\ndue " + tasks.map(\.opp.name).joined(separator: "\n"), at: now)
        alert.id = stem + (tasks.map { $0.state.alerts.idSuffix(at: now) }.max() ?? "")
        // A snooze of no length, or a new deadline, can bring another in the same second.
        if let earlier = tasks.compactMap(\.state.due.alert).first(where: { $0.hasPrefix(alert.id) }) {
            alert.id = earlier + "-2"
        }
        let replaced = tasks.filter { indices.count > 1 || $0.state.due.isShared }.compactMap(\.state.due.alert)
        for index in indices {
            if trackers[index].state.alerts.latest == trackers[index].state.due.alert {
                trackers[index].state.alerts.isOnShow = false
            }
            trackers[index].noteDue(alert: alert.id, isShared: indices.count > 1, at: now, in: world)
        }
        effects.append(.alert(alert, at: now))
        withdraw(unlessOnShow: replaced)
    }
}
