import Bus
import Pomodoro
import Text

extension Engine {
    /// Goes back to before a change. It is never refused, so that one change cannot block the way to those before it:
    /// whatever a sync has since made impossible is left as it is.
    mutating func takeBack(_ change: Change, at now: Instant) {
        for former in change.places {
            guard let place = former.before.flatMap({ try? Place(data: $0) }) else { continue }
            if let index = places.index(named: place.name) {
                world.places[index] = place
            } else {
                world.places.append(place)
            }
        }
        takeBackOpps(of: change, at: now)
        let used = Set(trackers.flatMap(\.opp.namedPlaces).map(\.folded))
        let added = Set(change.places.filter { $0.before == nil }.map(\.key)).subtracting(used)
        world.places = Places(
            change.sorted(places.filter { !added.contains($0.name.folded) }, as: "place", by: \.name.folded))
        if let line = change.inverse, let inverse = try? PomodoroCommand(line.required("topic"), line.required("data"))
        {
            try? keepRecords(of: inverse, at: now)
        }
        // The start that made an activity goes with it.
        if change.activities.contains(where: { $0.before == nil && $0.key == world.timer.running?.activityID }) {
            try? keepRecords(of: .abort, at: now)
        }
        takeBackActivities(of: change)
        if let stays = change.stays {
            world.stays.bringBack(stays, forgottenAt: change.at)
            pace.plannedDay = nil
        }
        effects +=
            change.addedCompletions.map(Effect.completionTakenBack) + change.removedCompletions.map(Effect.completed)
        effects.append(.changeTakenBack(id: change.id))
    }

    private mutating func takeBackOpps(of change: Change, at now: Instant) {
        let touched = Set(change.opps.map(\.key))
        let present = Dictionary(trackers.map { ($0.key, $0) }) { first, _ in first }
        let order = trackers.map(\.key)
        trackers.removeAll { touched.contains($0.key) }
        setAside.removeAll { touched.contains($0.key) }
        var names = Set(trackers.map(\.opp.name) + setAside.map(\.name))
        for former in change.opps {
            guard let entry = former.before.flatMap({ try? Snapshot.Entry(data: $0) }) else { continue }
            var tracker = present[former.key]
            guard former.isRedefined || tracker != nil else { continue }
            let wanted = former.isRedefined ? entry.name : tracker?.opp.name ?? entry.name
            let name = names.contains(wanted) ? wanted.numbered(isTaken: names.contains) : wanted
            names.insert(name)
            let opp = former.isRedefined ? try? Opp(name: name, rule: entry.rule, places: places) : tracker?.opp
            guard let opp else {
                adopt([Snapshot.Entry(name: name, rule: entry.rule, state: entry.state)])
                continue
            }
            let isUnwatched = tracker?.opp.isJudged(like: opp) != true
            tracker?.goBack(to: opp, as: entry.state, before: change, at: now)
            var restored = tracker ?? Tracker(bringingBack: opp, as: entry.state)
            if former.isRedefined, isUnwatched {
                restored.recall(entry.state, isRecent: now - change.at < Condition.momentLength, at: now)
            }
            restored.state.key = former.key == name ? nil : former.key
            if former.isRedefined { restored.state.listedAs = nil }
            trackers.append(restored)
        }
        trackers = change.sorted(trackers.sorted(asIn: order, by: \.key), as: "opp", by: \.key)
    }

    private mutating func takeBackActivities(of change: Change) {
        var all = pomodoroState.lists.all
        var formers = change.activities.map { former in
            (id: former.key, old: former.before.flatMap { try? Activity(id: former.key, data: $0) })
        }
        for position in formers.indices where change.verb == .merged {
            guard var source = formers[position].old, !all.contains(where: { $0.id == source.id }),
                let index = all.firstIndex(where: { $0.owns(source.id) })
            else { continue }
            source.executed += world.pomodoroState.reclaimPomodoros(of: source.id)
            all[index].addCounts(of: source, times: -1)
            formers[position].old = source
        }
        for (id, old) in formers {
            let index = all.firstIndex(where: { $0.id == id })
            var present = index.map { all.remove(at: $0) }
            let wasDone = present?.doneAt != nil
            present?.doneAt = nil
            let restored = old.map { old in present.map(old.withWork) ?? old }
            if let restored { all.insert(restored, at: index ?? all.endIndex) }
            if wasDone || restored?.doneAt != nil, let activity = restored ?? present {
                effects.append(.record(.activity(activity)))
            }
        }
        world.pomodoroState.replaceActivities(with: change.sorted(all, as: "activity", by: \.id))
    }
}

extension Activity {
    /// The Pomodoros that it has had since a change stay its own when that is taken back.
    fileprivate func withWork(of present: Activity) -> Activity {
        var activity = self
        if present.executed != executed { activity.firstEstimate = firstEstimate ?? present.firstEstimate }
        activity.executed = present.executed
        activity.interruptions = present.interruptions
        return activity
    }
}

extension Change {
    /// In the order that they had before, with those that have come since at the end.
    fileprivate func sorted<Value>(_ values: [Value], as kind: String, by key: (Value) -> String) -> [Value] {
        guard let order: [String] = try? orders.optional(kind) else { return values }
        return values.sorted(asIn: order, by: key)
    }
}

extension Array {
    /// Those whose keys are not in `order` come last.
    fileprivate func sorted(asIn order: [String], by key: (Element) -> String) -> Self {
        let ranks = Dictionary(zip(order, 0...)) { first, _ in first }
        return sorted { (ranks[key($0)] ?? .max) < (ranks[key($1)] ?? .max) }
    }
}

extension Tracker {
    /// An Opp that was removed. Its alerts have been withdrawn, and stay off the screen.
    fileprivate init(bringingBack opp: Opp, as state: OppState) {
        self.init(opp, state: state)
        resume(from: state)
        self.state.alerts.isOnShow = false
        self.state.plan.premise = nil
    }

    /// Its WHEN has not been judged since the change, so what that had learnt before holds only if the change is recent.
    fileprivate mutating func recall(_ earlier: OppState, isRecent: Bool, at now: Instant) {
        state.memory = isRecent ? earlier.memory : Memory()
        state.turn.trueSince = isRecent ? earlier.turn.trueSince : nil
        state.activeFrom = isRecent ? earlier.activeFrom : now
        state.momentsFrom = earlier.momentsFrom
    }

    /// If it has alerted since the change, that still counts, and only what the change itself did is taken back.
    fileprivate mutating func goBack(to old: Opp, as earlier: OppState, before change: Change, at now: Instant) {
        let hasAlerted = lastAlert.map { $0 > change.at } ?? false
        let wasFinished = earlier.progress.finishedAt
        become(old, at: now)
        for completion in state.progress.completions where change.addedCompletions.contains(completion.id) {
            takeBack(completion)
        }
        let returning = change.removedCompletions.filter { $0.opp == key }.map(\.completion)
        state.progress.completions = state.progress.completions.filter { !returning.contains($0) } + returning
        if change.addedCompletions.count + returning.count > 0 || wasFinished != nil {
            state.progress.finishedAt = wasFinished
        }
        if !hasAlerted {
            resume(from: earlier)
            state.beforeDone = earlier.beforeDone
            state.plan = earlier.plan
            state.plan.premise = nil
            if now - change.at < Condition.momentLength { state.turn.trueSince = earlier.turn.trueSince }
        } else if change.verb == .skipped {
            state.turn.skipsNext = earlier.turn.skipsNext
            state.turn.daysOff = earlier.turn.daysOff
        } else if change.verb == .forgot {
            state.plan.trials = (earlier.plan.trials + state.plan.trials).suffix(Trial.mostKept)
        } else if change.verb == .planned {
            state.turn.daysOff = earlier.turn.daysOff
            state.turn.pins = earlier.turn.pins
        }
        state.turn.pins.removeAll { $0 < now }
        state.lastAccepted = [state.lastAccepted, state.progress.lastDone].compactMap(\.self).max()
        if state.progress.lastAnswer != nil { shareAnswer(at: now) }
    }
}

extension Opp {
    /// Whether judging it keeps up all that the other would remember.
    fileprivate func isJudged(like other: Opp) -> Bool {
        condition == other.condition && options.isDisabled == other.options.isDisabled
            && (goal == nil) == (other.goal == nil)
    }
}
