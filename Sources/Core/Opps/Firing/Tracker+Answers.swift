import Bus

extension Tracker {
    /// Applies an answer to one of its open alerts. Returns the completion, if the answer is one.
    mutating func answer(_ answer: Answer, to id: String, at now: Instant, in world: World) -> Completion? {
        defer { shareAnswer(at: now) }
        let event = state.events.firstIndex(where: { $0.id == id })
        guard answer.action != .accept else { return accept(id, event: event, at: now, in: world) }
        state.beforeDone = []
        if let event {
            answerEvent(at: event, with: answer, at: now)
            if answer.action == .nextTime { state.turn.isOwed = false }
        } else if id == state.due.alert {
            answerDue(answer, to: id, at: now, in: world)
        } else {
            answerOwn(answer, to: id, at: now, in: world)
        }
        return nil
    }

    /// For a thing to do this is Done, which ends all of its alerts. Otherwise the other alerts stay open.
    private mutating func accept(_ id: String, event: Int?, at now: Instant, in world: World) -> Completion {
        let completion = complete(at: now, closing: opp.goal != nil && event == nil, now: now, in: world)
        if let event {
            state.events[event] = state.events[event].closed
        } else {
            state.alerts.isOnShow = false
            state.alerts.close(id)
        }
        if opensAt(after: now, in: world) != nil { closeAlerts() }
        return completion
    }

    private mutating func answerOwn(_ answer: Answer, to id: String, at now: Instant, in world: World) {
        state.alerts.isOnShow = false
        state.turn.isPostponed = false
        if opp.isPlanned, id == state.alerts.latest {
            relearn(answer.action == .snooze ? .putOff : .refused, in: world)
        }
        guard answer.action != .snooze else { return state.firing.handle(.snoozed(until: now + answer.snooze)) }
        state.alerts.close(id)
        guard answer.action == .nextTime else { return state.firing.handle(.answered(retires: false)) }
        state.turn.isOwed = false
        guard !opp.isPlanned else { return giveUpSuggestion(at: now, in: world) }
        if opp.asksDaily { restUntilTomorrow(at: now, in: world) } else { skipWindow(at: now, in: world) }
    }

    mutating func restUntilTomorrow(at now: Instant, in world: World) {
        state.skipsUntil = world.midnight(after: now)
        state.turn.armsAfter = now
        state.firing.handle(.putOff(revives: opp.options.isOnce))
    }

    /// Lets this window go, and has the next one alert, even if a quiet time or `once` would have kept it silent.
    private mutating func skipWindow(at now: Instant, in world: World) {
        func end(within length: Span) -> Instant? { ComingWindows(of: self, at: now, over: length, in: world).closesAt }
        // Most windows close within the day, and a week is costly to go through.
        let closing = opp.containsMoment ? now : end(within: .days(1)) ?? end(within: ComingWindows.week)
        state.skipsUntil = closing ?? min(quietUntil ?? now, now + Opp.defaultQuietTime)
        state.firing.handle(.putOff(revives: opp.options.isOnce))
    }
}
