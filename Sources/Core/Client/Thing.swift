import Bus
import Opps
import Pomodoro
import Text

/// An entry of either of the user's two lists of things to do.
package enum Thing {
    case opp(Tracker)
    case activity(Activity)

    package var name: String {
        switch self {
        case .opp(let tracker): tracker.opp.name
        case .activity(let activity): activity.name
        }
    }

    package var isFinished: Bool {
        switch self {
        case .opp(let tracker): tracker.isFinished
        case .activity(let activity): activity.doneAt != nil
        }
    }

    package var hasBeenDone: Bool {
        switch self {
        case .opp(let tracker): tracker.state.progress.lastDone != nil
        case .activity: isFinished
        }
    }
}

extension Engine {
    /// The Opp or the activity with this in its name. Those that `isLikely` picks are meant before the others, unless
    /// another has just this name.
    package func thing(
        matching part: String, withActivities: Bool = true, isLikely: (Thing) -> Bool = { !$0.isFinished }
    )
        throws -> Thing
    {
        if let unusable = setAside.first(where: { $0.name == part }) { throw Fault(unusable.advice) }
        let activities = withActivities ? pomodoroState.lists.open + pomodoroState.lists.archive : []
        let all = trackers.map(Thing.opp) + activities.map(Thing.activity)
        let named = all.filter { $0.name.folded == part.trimmed.folded }
        for group in [named.filter(isLikely), named, all.filter(isLikely), all] {
            if let thing = try part.uniqueMatch(among: group, by: \.name) { return thing }
        }
        throw OppRefusal.noOpp.fault(part, part.closest(among: all.map(\.name)))
    }

    package func tracker(matching part: String) throws -> Tracker {
        guard case .opp(let tracker) = try thing(matching: part, withActivities: false) else {
            preconditionFailure("activities were left out")
        }
        return tracker
    }
}
