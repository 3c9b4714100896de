import Bus

/// The count of Pomodoros towards a long break.
extension PomodoroTimer {
    /// How many of the present set are finished. During its long break that is all of them.
    package func placeInSet(at now: Instant, rhythm: Rhythm) -> Int {
        if case .resting(.long, _, _) = phase { return rhythm.setLength }
        return (endOfSet(rhythm: rhythm) ?? .never) <= now ? 0 : finishedInSet
    }

    /// When the set lapses, unless a Pomodoro starts before that.
    func endOfSet(rhythm: Rhythm) -> Instant? {
        guard running == nil, finishedInSet > 0 else { return nil }
        return lastFinish.map { $0 + rhythm.setRest + .seconds(1) }
    }

    /// Starts a new set if the rest before a Pomodoro was long enough.
    mutating func renewSet(before start: Instant, rhythm: Rhythm) {
        guard let lastFinish, start - lastFinish > rhythm.setRest else { return }
        finishedInSet = 0
        setStart = start
    }

    /// Returns the break that it has earned.
    mutating func addToSet(_ pomodoro: Pomodoro, rhythm: Rhythm) -> Break {
        finishedInSet = finishedInSet < rhythm.setLength - 1 ? finishedInSet + 1 : 0
        let finish = max(lastFinish ?? pomodoro.end, pomodoro.end)
        lastFinish = finish
        if finishedInSet == 0 { setStart = finish }
        return finishedInSet == 0 ? .long : .short
    }

    /// For one that is counted after its time. Returns the break that it has earned, or nil if it is of an earlier set or
    /// another Pomodoro is running.
    mutating func addLateToSet(_ pomodoro: Pomodoro, at now: Instant, rhythm: Rhythm) -> Break? {
        let latest = max(lastFinish ?? pomodoro.end, pomodoro.end)
        guard (running?.start ?? now) - latest <= rhythm.setRest, latest - pomodoro.end <= rhythm.setRest else {
            return nil
        }
        renewSet(before: pomodoro.start, rhythm: rhythm)
        guard running == nil else {
            // The one that is running gets the long break.
            finishedInSet = min(finishedInSet + 1, rhythm.setLength - 1)
            return nil
        }
        return addToSet(pomodoro, rhythm: rhythm)
    }

    /// For one that no longer counts. A long break that has been had is not taken back.
    mutating func removeFromSet(_ pomodoro: Pomodoro, rhythm: Rhythm) {
        guard let lastFinish, pomodoro.end > setStart ?? lastFinish - rhythm.setRest else { return }
        finishedInSet = max(0, finishedInSet - 1)
    }
}
