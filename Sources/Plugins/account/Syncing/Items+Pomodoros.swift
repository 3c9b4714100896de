import Bus
import Opps
import Pomodoro

extension Items {
    /// An activity's counts come from its Pomodoros, each of which is there once however often it was sent. Its
    /// interruptions may be ahead of them by those of one that is still running.
    mutating func countPomodoros() {
        let activities = compactMap { key, item in
            ItemKind.activity.id(in: key).flatMap { try? Activity(id: $0, data: item) }
        }
        let owners = Owners(present: activities.map(ActivityFacts.init), past: [])
        var totals: [String: [String: Int]] = [:]
        for (key, item) in self where ItemKind(of: key) == .pomodoro {
            guard let record: JSONObject = try? item.required("record"),
                let id = owners[try? record.required("activityID")]?.id
            else { continue }
            let interruptions: [JSONObject] = (try? record.required("interruptions")) ?? []
            let kinds = interruptions.compactMap { try? $0.required("kind", as: String.self) }
            let counts = record["outcome"] == "finished" && item["correction"] == nil
            for counter in kinds + (counts ? ["executed"] : []) { totals[id, default: [:]][counter, default: 0] += 1 }
        }
        for activity in activities {
            let key = ItemKind.activity.key(activity.id)
            let total = totals[activity.id] ?? [:]
            self[key]?["executed"] = (total["executed"] ?? 0).json
            self[key]?["internal"] = Swift.max(activity.interruptions.internal, total["internal"] ?? 0).json
            self[key]?["external"] = Swift.max(activity.interruptions.external, total["external"] ?? 0).json
        }
    }
}
