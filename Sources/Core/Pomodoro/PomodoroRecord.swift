import Bus

/// What the record says of one activity.
package struct ActivityFacts: Sendable, Equatable {
    package let id: String
    package var name: String
    /// The key of its thing to do. The rounds of an activity that repeats have the same one.
    package var opp: String?
    package var estimate: Int?
    package var firstEstimate: Int?
    /// Such as "Work". It is not one of the technique's three lists.
    package var project: String?
    package var doneAt: Instant?
    package var mergedIDs: [String] = []

    package init(id: String, name: String) {
        self.id = id
        self.name = name
    }

    package init(_ activity: Activity) {
        self.init(id: activity.id, name: activity.name)
        estimate = activity.estimate
        firstEstimate = activity.firstEstimate
        project = activity.project
        opp = activity.opp
        doneAt = activity.doneAt
        mergedIDs = activity.mergedIDs ?? []
    }
}

/// Says whose a Pomodoro is, after all renames and merges.
package struct Owners: Sendable {
    private var byID: [String: ActivityFacts] = [:]

    /// `present` are those that are still in the lists, and `past` those that are known only from the record. Where an id
    /// has several claims, the answer is the same on every device.
    package init(present: [ActivityFacts], past: [ActivityFacts]) {
        let presentIDs = Set(present.map(\.id))
        let gone = past.filter { !presentIDs.contains($0.id) }
        for facts in gone { byID[facts.id] = facts }
        for group in [gone, present] {
            for facts in group.filter({ !$0.mergedIDs.isEmpty }).sorted(by: { $0.id < $1.id }) {
                for id in facts.mergedIDs { byID[id] = facts }
            }
        }
        for facts in present { byID[facts.id] = facts }
        for (id, facts) in byID {
            if let key = facts.opp, presentIDs.contains(key), let name = byID[key]?.name { byID[id]?.name = name }
        }
    }

    package subscript(id: String?) -> ActivityFacts? { id.flatMap { byID[$0] } }

    /// With the id and the name that its activity has now.
    package func resolved(_ pomodoro: Pomodoro) -> Pomodoro {
        guard let owner = self[pomodoro.activityID ?? pomodoro.opp] else { return pomodoro }
        var pomodoro = pomodoro
        pomodoro.activity = owner.name
        if pomodoro.activityID != nil { pomodoro.activityID = owner.id }
        return pomodoro
    }
}

/// As much of the record as the statistics of some days need.
package struct PomodoroRecord: Sendable {
    /// Oldest first. It may have some from before and after the days.
    package var pomodoros: [Pomodoro] = []
    package var doneActivities: [ActivityFacts] = []
    package var removedActivities: [ActivityFacts] = []
    package var plans: [Day: Int] = [:]
    /// The finished Pomodoros of all time, by the id of the activity that each was filed under, or "" for none.
    package var finishedCounts: [String: Int] = [:]

    /// What each activity says itself that it has had, where the rows may not be all.
    private(set) var ownCounts: [String: Int] = [:]

    package init() {}

    /// For a log. Of the records with one id, the last counts. An activity may have had Pomodoros before the log began.
    package init(_ records: [PomodoroState.Record]) {
        add(records)
        for case .activity(let activity) in records { ownCounts[activity.id] = activity.executed }
    }

    /// Pomodoros that are not in it are taken to be new.
    package mutating func add(_ records: [PomodoroState.Record]) {
        guard !records.isEmpty else { return }
        var positions = Dictionary(zip(pomodoros.map(\.id), 0...)) { $1 }
        var done = Dictionary(doneActivities.map { ($0.id, $0) }) { $1 }
        for record in records {
            switch record {
            case .pomodoro(let pomodoro):
                if let position = positions[pomodoro.id] {
                    count(pomodoros[position], times: -1)
                    pomodoros[position] = pomodoro
                } else {
                    positions[pomodoro.id] = pomodoros.count
                    pomodoros.append(pomodoro)
                }
                count(pomodoro, times: 1)
            case .activity(let activity): done[activity.id] = activity.doneAt == nil ? nil : ActivityFacts(activity)
            case .removed(let activity): removedActivities.append(ActivityFacts(activity))
            case .plan(let day, let count): plans[day] = count
            }
        }
        doneActivities = Array(done.values)
        pomodoros.sort { $0.start < $1.start }
    }

    private mutating func count(_ pomodoro: Pomodoro, times sign: Int) {
        if pomodoro.outcome == .finished { finishedCounts[pomodoro.activityID ?? "", default: 0] += sign }
    }
}
