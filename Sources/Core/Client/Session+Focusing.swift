import Bus
import Opps
import Pomodoro
import Text

/// What a Pomodoro is spent on.
package enum Focus {
    case activity(Activity)
    case opp(Tracker)
    /// No activity has the name yet. `nearest` is one that may have been meant.
    case new(name: String, nearest: String?)

    package var name: String {
        switch self {
        case .activity(let activity): activity.name
        case .opp(let tracker): tracker.opp.name
        case .new(let name, _): name
        }
    }

    /// Says that an activity is being made, if one is.
    package var news: String? {
        guard case .new(let name, let nearest) = self else { return nil }
        return nearest.map { tr("\"\(name)\" is added as a new activity. The nearest name is \"\($0)\".") }
            ?? tr("\"\(name)\" is added as a new activity.")
    }
}

extension Engine {
    /// By a whole name, or by a number in To Do. Any other text is a new activity's name, even if it is part of an old one.
    /// A Pomodoro of the past may also be for an activity that is done.
    package func focus(named text: String, isPast: Bool = false) throws -> Focus {
        let name = try text.checkedAsName()
        let lists = pomodoroState.lists
        let things = trackers.filter { !$0.isFinished && $0.opp.goal != nil }
        if let activity = lists.openActivity(named: name) ?? lists.activity(numbered: name) {
            return .activity(activity)
        }
        if let tracker = things.first(where: { $0.opp.name.folded == name.folded }) { return .opp(tracker) }
        if isPast, let done = try? lists.activity(named: name) { return .activity(done) }
        let names = lists.open.map(\.name) + things.map(\.opp.name)
        return .new(name: name, nearest: name.closest(among: names) ?? names.first { $0.folded.contains(name.folded) })
    }

    /// With what its thing to do has.
    package func data(of activity: Activity) -> JSONObject {
        let opp = thing(of: activity)?.opp
        return activity.data
            + JSONObject([
                "when": opp?.rule, "note": opp?.options.note, "due": opp?.goal?.deadline?.end(in: settings.zone),
            ])
    }

    /// Its list, its deadline or repeat, its note and its planned day, in a few words each.
    package func details(of activity: Activity) -> [String] {
        let today = settings.zone.day(of: now ?? activity.addedAt)
        let opp = activity.doneAt == nil ? thing(of: activity)?.opp : nil
        let isTimed = opp?.goal != .task(by: nil) || opp?.isAnytime == false
        let timing =
            isTimed ? opp.map { Paraphrase(places: places, units: settings.units).headline(of: $0, on: today) } : nil
        let planned = activity.plannedDay.map { tr("To Do \(Day(number: $0).words(seenFrom: today))") }
        return [activity.project, timing, planned, opp?.options.note].compactMap(\.self)
    }

    /// By its name, its number in To Do, or a part of its name that no other open one has.
    package func activity(matching text: String) throws -> Activity {
        let lists = pomodoroState.lists
        return try (try? lists.activity(named: text)) ?? lists.activity(numbered: text)
            ?? text.uniqueMatch(among: lists.open, by: \.name) ?? lists.activity(named: text)
    }
}

extension Session {
    /// Returns a warning if a meeting is in the way.
    package func startPomodoro(on focus: Focus, length: Span? = nil) throws -> String? {
        freshen(["calendar"], patience: .seconds(1))
        let engine = try engine()
        let now = Timestamp.now.instant
        if case .opp = focus {
            try send(.pomodoroState(.startOnOpp(name: focus.name, length: length)))
        } else {
            try send(.pomodoroState(.start(activity: focus.name, length: length)))
        }
        let meeting = engine.meetings(in: Interval(from: now, to: now + (length ?? engine.settings.rhythm.work))).first
        return meeting?.warning(at: now, in: engine.settings)
    }

    /// Starts one on what is in hand, or else on the top of To Do. Returns a warning as `startPomodoro` does.
    package func startNextPomodoro() throws -> String? {
        let engine = try engine()
        guard let name = engine.nextFocus else { throw Self.nothingToStart }
        return try startPomodoro(on: engine.focus(named: name))
    }

    package static var nothingToStart: Fault {
        Fault(tr("To Do is empty; name an activity, as in: opp pomodoro start NAME"))
    }
}
