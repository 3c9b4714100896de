import Bus
import Pomodoro

/// A `do/…` line that the engine acts on.
package enum Command: Sendable {
    case answer(Answer)
    case pomodoroState(PomodoroCommand)
    case deed(Deed, opp: String)
    case edit(Edit)
    case settings(EngineSettings)
    /// Drops what the plan has learnt of one subject, or of all.
    case forget(Belief.Subject?)

    /// A change to the Opps or places.
    package enum Edit: Sendable {
        case add(name: String, rule: String)
        case change(name: String, rule: String?, newName: String?)
        case enable(name: String)
        case disable(name: String)
        case remove(name: String)
        case setPlace(Place)
        case removePlace(name: String)
        /// An Opps file. With `replacing`, whatever is not in it goes.
        case load(text: String, replacing: Bool)
        case sync(ItemUpdate)
        case undo(Change)
    }

    /// Nil for a topic that is not the engine's.
    init?(_ topic: String, _ data: JSONObject) throws {
        switch topic {
        case Topic.answer: self = try .answer(Answer(data: data))
        case "do/settings":
            let settings = try EngineSettings(decoding: data.json)
            try settings.validate()
            self = .settings(settings)
        case "do/forget": self = try .forget(Belief.Subject(data))
        case "do/opp/add": self = try .edit(.add(name: data.required("name"), rule: data.required("when")))
        case "do/opp/edit":
            self = try .edit(
                .change(name: data.required("name"), rule: data.optional("when"), newName: data.optional("new_name")))
        case "do/opp/enable": self = try .edit(.enable(name: data.required("name")))
        case "do/opp/disable": self = try .edit(.disable(name: data.required("name")))
        case "do/opp/remove": self = try .edit(.remove(name: data.required("name")))
        case "do/place/set": self = try .edit(.setPlace(Place(data: data)))
        case "do/place/remove": self = try .edit(.removePlace(name: data.required("name")))
        case "do/undo": self = try .edit(.undo(Change(data: data)))
        case "do/sync": self = try .edit(.sync(ItemUpdate(data: data)))
        case "do/import":
            self = try .edit(.load(text: data.required("text"), replacing: data.optional("replace") ?? false))
        default:
            if let deed = try Deed(topic, data) {
                self = try .deed(deed, opp: data.required("name"))
                return
            }
            guard let command = try PomodoroCommand(topic, data) else { return nil }
            self = .pomodoroState(command)
        }
    }

    /// Whether it changes what the user has written down, and so must be refused if it cannot be saved.
    package var isEdit: Bool {
        switch self {
        case .edit, .forget: true
        case .pomodoroState(let command): command.isEdit
        case .answer, .deed, .settings: false
        }
    }

    package var line: Line {
        let (topic, data): (String, JSONObject) =
            switch self {
            case .answer(let answer): (Topic.answer, answer.data)
            case .pomodoroState(let command): (command.line.topic, command.line.data ?? [:])
            case .deed(let deed, let name): (deed.topic, JSONObject(["name": name]) + deed.data)
            case .edit(.undo(let change)): ("do/undo", change.data)
            case .forget(let subject): ("do/forget", subject?.data ?? ["all": true])
            case .settings(let settings): ("do/settings", settings.encoded)
            case .edit(.add(let name, let rule)): ("do/opp/add", JSONObject(["name": name, "when": rule]))
            case .edit(.change(let name, let rule, let newName)):
                ("do/opp/edit", JSONObject(["name": name, "when": rule, "new_name": newName]))
            case .edit(.enable(let name)): ("do/opp/enable", JSONObject(["name": name]))
            case .edit(.disable(let name)): ("do/opp/disable", JSONObject(["name": name]))
            case .edit(.remove(let name)): ("do/opp/remove", JSONObject(["name": name]))
            case .edit(.setPlace(let place)): ("do/place/set", place.data)
            case .edit(.sync(let update)): ("do/sync", update.data)
            case .edit(.removePlace(let name)): ("do/place/remove", JSONObject(["name": name]))
            case .edit(.load(let text, let replacing)): ("do/import", JSONObject(["text": text, "replace": replacing]))
            }
        return Line(topic: topic, data: data)
    }
}

/// The reply that a repeat of a command gets.
package struct HandledCommand: Sendable, Equatable, Payload {
    /// A sender repeats a command for seconds, so this is far more than it needs.
    static let limit = 1000

    package var id: String
    package var reply: Reply

    package init(id: String, reply: Reply) {
        self.id = id
        self.reply = reply
    }

    package init(data: JSONObject) throws { try self.init(id: data.required("id"), reply: data.required("reply")) }

    package var data: JSONObject { JSONObject(["id": id, "reply": reply.data.setting("ok", to: nil)]) }
}
