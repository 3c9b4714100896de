import Bus

/// The rest of the day's Pomodoros, laid into the gaps between meetings.
package struct Schedule: Sendable {
    package struct Slot: Sendable, Equatable {
        /// Nil for one that is planned beyond what To Do is estimated to take.
        package let activity: String?
        package let span: Interval
        package let breakAfter: PomodoroTimer.Break
    }

    package private(set) var slots: [Slot] = []
    /// The Pomodoros for which there is no room, in order.
    package private(set) var unplaced: [String?] = []

    /// Lays out `count` more, or without one, as many as To Do needs. It runs the timer itself, so the breaks are
    /// the ones that will be offered.
    package init(
        _ activities: [Activity], after start: PomodoroTimer, count: Int?, rhythm: Rhythm, within hours: Interval,
        busy: [Interval]
    ) {
        var timer = start
        try? timer.resume(at: hours.from)
        var queue: [String?] = activities.flatMap { activity in
            let isRunning = activity.id == timer.running?.activityID
            return repeatElement(
                activity.name, count: min(activity.remaining, PomodoroCommand.largestCount) - (isRunning ? 1 : 0))
        }
        if let count = count.map({ max(0, $0 - (timer.isFocusing ? 1 : 0)) }) {
            queue = Array(queue.prefix(count)) + Array(repeating: nil, count: max(0, count - queue.count))
        }
        let meetings = busy.filter { $0.from < $0.to }.sorted { $0.from < $1.from }
        if timer.isFocusing { _ = timer.ring(at: .never, rhythm: rhythm) }
        for (index, name) in queue.enumerated() {
            var start = max(hours.from, timer.due ?? hours.from)
            for meeting in meetings where meeting.from < start + rhythm.work { start = max(start, meeting.to) }
            let end = start + rhythm.work
            guard end <= hours.to else {
                unplaced = Array(queue[index...])
                break
            }
            try? timer.start(Pomodoro(id: "", activityID: nil, activity: name, start: start, end: end), rhythm: rhythm)
            guard case .done(_, let next, _) = timer.ring(at: end, rhythm: rhythm)?.alarm else { break }
            slots.append(Slot(activity: name, span: Interval(from: start, to: end), breakAfter: next))
        }
    }
}
