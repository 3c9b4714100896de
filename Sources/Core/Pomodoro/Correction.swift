import Bus

/// One change to the record of Pomodoros. The engine does not hold the record, so this says what the row was too.
package struct Correction: Sendable, Equatable {
    /// Nil for one that is added.
    package let before: Pomodoro?
    package var after: Pomodoro

    package init(before: Pomodoro?, after: Pomodoro) {
        self.before = before
        self.after = after
    }

    /// The correction that takes this one back.
    package var inverse: Correction {
        var erased = after
        erased.outcome = .erased
        return Correction(before: after, after: before ?? erased)
    }
}

extension PomodoroState {
    /// A row with a name and no activity or Opp is for a new activity, unless it was so before too.
    mutating func apply(_ correction: Correction, at now: Instant, rhythm: Rhythm) throws -> [Record] {
        let before = correction.before
        var after = correction.after
        let wasUnfiled = before.map { $0.activityID == nil && $0.activity == after.activity } ?? false
        if after.activityID == nil, after.opp == nil, let name = after.activity, !wasUnfiled {
            after.activityID = try
                (lists.openActivity(named: name) ?? lists.add(name, to: .todo, estimate: nil, at: now)).id
        }
        if let before { count(before, times: -1) }
        count(after, times: 1)
        if let before, before.activityID == currentID, (before.activityID, before.opp) != (after.activityID, after.opp)
        {
            takeInHand(from: after)
        }
        if after.id == slept?.id { slept = nil }
        switch (before?.outcome == .finished, after.outcome == .finished) {
        case (true, false):
            timer.removeFromSet(after, rhythm: rhythm)
        case (false, true):
            let earned = timer.addLateToSet(after, at: now, rhythm: rhythm)
            if earned == .long, now < after.end + rhythm.longBreak {
                timer.rest(.long, from: after.end, rhythm: rhythm)
            }
        case (true, true), (false, false):
            break
        }
        let done = lists.archive.filter { $0.owns(before?.activityID) || $0.owns(after.activityID) }
        return [.pomodoro(after)] + done.map(Record.activity)
    }

    private mutating func count(_ pomodoro: Pomodoro, times sign: Int) {
        let isBeingWorkedOn = lists.activity(id: pomodoro.activityID)?.owns(timer.running?.activityID) == true
        lists.update(pomodoro.activityID) { activity in
            activity.interruptions.add(Interruption.Counts(pomodoro.interruptions), times: sign)
            guard pomodoro.outcome == .finished else { return }
            activity.executed = max(0, activity.executed + sign)
            if sign > 0 { activity.begin() }
            if activity.executed == 0, !isBeingWorkedOn { activity.firstEstimate = nil }
        }
    }
}
