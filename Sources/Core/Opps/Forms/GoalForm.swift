import Bus
import Text

/// The fields that make an Opp a thing to do. The kind that is chosen decides which others there are.
struct GoalForm {
    let values: FormValues

    /// What a field starts with when it first appears.
    static func examples(on today: Day) -> FormValues {
        ["by": today.advanced(by: 7).description, "again": "1", "againUnit": "weeks", "times": "3", "period": "week"]
    }

    static func values(of options: Options) -> FormValues {
        switch options.goal {
        case nil:
            return [:]
        case .task(nil):
            return ["kind": "task"]
        case .task(let deadline?):
            let time = deadline.time?.clockText ?? ""
            return [
                "kind": "deadline", "by": deadline.day.description, "byTime": time,
                "warn": options.warning?.description ?? "",
            ]
        case .chore(let step):
            return ["kind": "chore", "again": String(step.count), "againUnit": step.unit.rawValue + "s"]
        case .habit(let habit):
            return ["kind": "habit", "times": String(habit.count), "period": habit.period.rawValue]
        case .repeatingTask:
            return ["kind": "each", "warn": options.warning?.description ?? ""]
        }
    }

    var fields: [FormField] {
        let kinds = [
            ("", tr("Only an alert")), ("task", tr("A task, until it is done")),
            ("deadline", tr("A task with a deadline")),
            ("chore", tr("A chore that comes again")), ("habit", tr("A habit")), ("each", tr("A task each time")),
        ]
        return [.menu("kind", tr("What it is"), kinds)] + fieldsOfKind
    }

    private var fieldsOfKind: [FormField] {
        switch values["kind"] {
        case "deadline":
            return [.date("by", tr("Deadline")), .time("byTime", tr("Its time, if it has one")), warningField]
        case "each":
            return [warningField]
        case "chore":
            let units = [
                ("days", tr("days")), ("weeks", tr("weeks")), ("months", tr("months")), ("years", tr("years")),
            ]
            return [
                .number("again", tr("Again so long after it is done"), from: 1), .menu("againUnit", tr("Unit"), units),
            ]
        case "habit":
            let periods = [("day", tr("a day")), ("week", tr("a week")), ("month", tr("a month"))]
            return [.number("times", tr("So many times"), from: 1, to: 48), .menu("period", tr("In each"), periods)]
        default:
            return []
        }
    }

    private var warningField: FormField {
        let spans = [15, 30, 60, 120].map(Span.minutes) + [1, 2, 3, 7, 14, 30].map(Span.days)
        let leads = spans.map { ($0.description, $0.spoken) }
        return .menu("warn", tr("Also warn so long before"), [("", tr("Never"))] + leads)
    }

    private var warningText: String? { values.written("warn") { "warn \($0) before" } }

    /// In the Opp language.
    var texts: [String] {
        switch values["kind"] {
        case "task": ["until done"]
        case "deadline": ["by \(values["by"]) \(values["byTime"])".trimmed, warningText].compactMap(\.self)
        case "chore": ["again \(values["again"]) \(values["againUnit"]) after done"]
        case "habit": ["\(values["times"]) times a \(values["period"])"]
        case "each": ["each until done", warningText].compactMap(\.self)
        default: []
        }
    }
}
