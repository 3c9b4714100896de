import Bus
import Pomodoro

/// The rows of the Pomodoro's record as they sync.
extension PomodoroState.Record {
    private static let correctionField = "correction"

    /// The value is nil for an activity that is no longer done.
    package var item: (key: String, value: JSONObject?) {
        switch self {
        case .pomodoro(var pomodoro):
            // A device of the first release knows neither outcome, and does not count one that was aborted.
            let correction = [.void, .erased].contains(pomodoro.outcome) ? pomodoro.outcome : nil
            if correction != nil { pomodoro.outcome = .aborted }
            let value = JSONObject(["record": pomodoro.encoded, Self.correctionField: correction])
            return (ItemKind.pomodoro.key(pomodoro.id), value)
        case .activity(let activity):
            return (ItemKind.done.key(activity.id), activity.doneAt.map { _ in JSONObject(["record": activity.item]) })
        case .removed(let activity):
            return (ItemKind.removed.key(activity.id), JSONObject(["record": activity.item]))
        case .plan(let day, let count):
            return (ItemKind.plan.key(day.description), JSONObject(["pomodoros": count]))
        }
    }

    /// Nil for another kind of item, or one that cannot be read.
    package init?(key: String, value: JSONObject?) {
        guard let kind = ItemKind(of: key), let id = kind.id(in: key), let read = try? Self.read(kind, id, value) else {
            return nil
        }
        self = read
    }

    private static func read(_ kind: ItemKind, _ id: String, _ value: JSONObject?) throws -> Self? {
        let fields = value ?? [:]
        switch kind {
        case .done:
            let undone = JSONObject(["name": "-", "list": Activity.List.todo, "added_at": Instant(seconds: 0)])
            return try .activity(Activity(id: id, data: fields.optional("record") ?? undone))
        case .removed:
            return try .removed(Activity(id: id, data: fields.required("record")))
        case .plan:
            let count = try fields.required("pomodoros", in: 0...Double(PomodoroCommand.largestCount))
            return try .plan(Day(json: id.json), pomodoros: Int(count))
        case .pomodoro:
            var pomodoro = try Pomodoro(decoding: fields.required("record"))
            pomodoro.outcome = try fields.optional(correctionField) ?? pomodoro.outcome
            return pomodoro.id == id ? .pomodoro(pomodoro) : nil
        case .place, .opp, .activity, .order, .setting, .conflict, .progress, .completion:
            return nil
        }
    }
}
