import Bus

/// A `do/…` line about Pomodoros, activities or the day's plan.
package enum PomodoroCommand: Sendable {
    /// Without a name, the top of To Do.
    case start(activity: String?, length: Span? = nil)
    /// On the Opp with this name. The engine finds its key.
    case startOnOpp(name: String, key: String? = nil, length: Span? = nil)
    case interrupt(Interruption.Kind, adding: String?, to: Activity.List)
    case abort
    case pause
    case resume
    /// Whether the Pomodoro that the machine slept through counts after all.
    case count(Bool)
    /// A `rule` is that of a thing to do, which the engine keeps in step with the activity. An empty one ends that.
    case add(name: String, to: Activity.List, estimate: Int?, rule: String? = nil)
    case edit(name: String, newName: String?, estimate: Int?, rule: String? = nil)
    case move(name: String, to: Activity.List?, position: Int?)
    case finish(name: String)
    case remove(name: String)
    case merge(name: String, into: String)
    case correct(Correction)
    case clearArchive
    /// The activities go to the top of To Do, in this order. With `only`, the others there go to the inventory. For a later
    /// day that happens when it begins.
    case plan(pomodoros: Int?, activities: [String], only: Bool, day: Day? = nil)

    package static let largestCount = 999
    package static let longest = Span.hours(12)

    /// Nil for another topic.
    package init?(_ topic: String, _ data: JSONObject) throws {
        func count(_ key: String, upTo limit: Int = Self.largestCount) throws -> Int? {
            try data.optional(key, in: 0...Double(limit)).map { _ in try data.required(key) }
        }
        switch topic {
        case "do/pomodoro/start":
            let length = try data.optional("length_s", in: 1...Double(Self.longest.seconds)).map {
                Span.seconds(Int($0))
            }
            self =
                try data.optional("opp").map { .startOnOpp(name: $0, length: length) }
                ?? .start(activity: data.optional("activity"), length: length)
        case "do/pomodoro/interrupt":
            self = try .interrupt(
                data.required("kind"), adding: data.optional("add"), to: data.optional("list") ?? .unplanned)
        case "do/pomodoro/abort": self = .abort
        case "do/pomodoro/pause": self = .pause
        case "do/pomodoro/resume": self = .resume
        case "do/pomodoro/count": self = .count(data["counts"] != false)
        case "do/activity/add":
            self = try .add(
                name: data.required("name"), to: data.optional("list") ?? .todo, estimate: count("estimate"),
                rule: data.optional("when"))
        case "do/activity/edit":
            self = try .edit(
                name: data.required("name"), newName: data.optional("new_name"), estimate: count("estimate"),
                rule: data.optional("when"))
        case "do/activity/move":
            self = try .move(
                name: data.required("name"), to: data.optional("list"), position: count("position", upTo: 1 << 20))
        case "do/activity/done": self = try .finish(name: data.required("name"))
        case "do/activity/remove": self = try .remove(name: data.required("name"))
        case "do/activity/merge": self = try .merge(name: data.required("name"), into: data.required("into"))
        case "do/pomodoro/correct":
            self = try .correct(
                Correction(
                    before: data.optional("before").map(Pomodoro.init(row:)),
                    after: Pomodoro(row: data.required("after"))))
        case "do/activity/clear-done": self = .clearArchive
        case "do/plan":
            self = try .plan(
                pomodoros: count("pomodoros"), activities: data.optional("activities") ?? [],
                only: data.optional("only") ?? false, day: data.optional("day"))
        default: return nil
        }
    }

    package var line: Line {
        let (topic, fields): (String, KeyValuePairs<String, (any JSONValue)?>) =
            switch self {
            case .start(let activity, let length): ("pomodoro/start", ["activity": activity, "length_s": length])
            case .interrupt(let kind, let name, let list):
                ("pomodoro/interrupt", ["kind": kind, "add": name, "list": name == nil ? nil : list])
            case .startOnOpp(let name, _, let length): ("pomodoro/start", ["opp": name, "length_s": length])
            case .abort: ("pomodoro/abort", [:])
            case .pause: ("pomodoro/pause", [:])
            case .resume: ("pomodoro/resume", [:])
            case .count(let counts): ("pomodoro/count", ["counts": counts ? nil : false])
            case .add(let name, let list, let estimate, let rule):
                ("activity/add", ["name": name, "list": list, "estimate": estimate, "when": rule])
            case .edit(let name, let newName, let estimate, let rule):
                ("activity/edit", ["name": name, "new_name": newName, "estimate": estimate, "when": rule])
            case .move(let name, let list, let position):
                ("activity/move", ["name": name, "list": list, "position": position])
            case .finish(let name): ("activity/done", ["name": name])
            case .remove(let name): ("activity/remove", ["name": name])
            case .merge(let name, let other): ("activity/merge", ["name": name, "into": other])
            case .correct(let correction):
                ("pomodoro/correct", ["before": correction.before?.row, "after": correction.after.row])
            case .clearArchive: ("activity/clear-done", [:])
            case .plan(let count, let names, let only, let day):
                ("plan", ["pomodoros": count, "activities": names, "only": only, "day": day])
            }
        return Line(topic: "do/" + topic, data: JSONObject(fields))
    }

    /// Whether it changes the lists, and so must be refused if it cannot be saved. The timer runs regardless.
    package var isEdit: Bool {
        switch self {
        case .start, .startOnOpp, .interrupt, .abort, .pause, .resume, .count: false
        case .add, .edit, .move, .finish, .remove, .merge, .correct, .clearArchive, .plan: true
        }
    }
}
