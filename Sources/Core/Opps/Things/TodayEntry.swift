import Bus
import Pomodoro
import Text

/// One line of the answer to "what is there today?".
package struct TodayEntry: Sendable {
    /// In the order in which they are shown.
    package enum State: String, Keyword {
        case overdue, owed, planned, timed, waiting, anytime, done

        package var word: String {
            switch self {
            case .overdue: tr("overdue")
            case .owed: tr("owed")
            case .planned: tr("planned")
            case .timed: tr("timed")
            case .waiting: tr("waiting")
            case .anytime: tr("any time")
            case .done: tr("done")
            }
        }
    }

    package let name: String
    /// A thing's kind, or "activity". Nil for an Opp that is no thing to do.
    package let kind: String?
    package var list: String?
    package var state: State
    /// When its next chance is, if that is known.
    package var span: Interval?
    package var due: Instant?
    /// Whether its deadline is within the days that are shown. Nil if it has none.
    var isDueSoon: Bool?
    package var doneAt: Instant?
    /// Its slots within the days that are shown.
    package var slots: [PlannedSlot] = []
    /// Whether the plan has it for a later day than those.
    var isForLater = false
    var priority: Priority?
    /// Its time in a few words.
    package var timeWords: String?
    /// Whole sentences.
    package var because: [String] = []

    /// A task that can be done at any time before a later deadline is shown, but is not left to do today.
    package var isToDo: Bool {
        kind != nil && state != .done && !isForLater && !(state == .anytime && isDueSoon == false)
    }

    package var data: JSONObject {
        JSONObject([
            "opp": name, "state": state, "kind": kind, "list": list, "from": span?.from, "to": span?.to, "due": due,
            "done_at": doneAt, "slots": slots.isEmpty ? nil : slots.map(\.data),
            "because": because.isEmpty ? nil : because,
        ])
    }

    fileprivate var rank: (Int, Instant, Instant, Int) {
        let shownAs = isDueSoon == true && [.timed, .waiting, .anytime].contains(state) ? .owed : state
        return (
            State.allCases.firstIndex(of: shownAs) ?? 0, span?.from ?? doneAt ?? .never, due ?? .never, priority.rank
        )
    }
}

extension Engine {
    /// What there is to do today and on the days after it, `days` in all, with what presses most first.
    package func todayEntries(days: Int) -> [TodayEntry] {
        guard let now else { return [] }
        let span = Interval(from: now, to: world.zone.start(of: world.zone.day(of: now).advanced(by: days)))
        let outlook = dependents[.plan].isEmpty ? nil : Outlook(world, at: now)
        let opps = trackers.compactMap { $0.todayEntry(over: span, by: outlook, in: world) }
        return (opps + activityEntries(at: now)).sorted { $0.rank < $1.rank }
    }

    private func activityEntries(at now: Instant) -> [TodayEntry] {
        let zone = world.zone
        let done = pomodoroState.lists.archive.filter { $0.doneAt.map(zone.day(of:)) == zone.day(of: now) }
        // One that goes with a thing to do is shown as that.
        return (pomodoroState.lists[.todo] + done).filter { thing(of: $0) == nil }.map { activity in
            var entry = TodayEntry(
                name: activity.name, kind: "activity", state: activity.doneAt == nil ? .anytime : .done)
            entry.doneAt = activity.doneAt
            entry.timeWords = activity.doneAt.map { zone.time($0) }
            if let estimate = activity.estimate {
                entry.because = [tr("\(activity.executed) of \(estimate.pomodoros)") + "."]
            }
            return entry
        }
    }
}
