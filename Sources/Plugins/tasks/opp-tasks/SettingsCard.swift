import Bus
import Client
import TaskSyncing
import Text

/// Answers the card in the app's settings.
enum SettingsCard {
    static func answer(_ action: String, _ form: JSONObject) throws -> JSONObject {
        let session = try Session(bus: form.optional("bus"))
        func text(_ key: String) throws -> String { try form.optional(key) ?? "" }
        func sync(_ source: TaskSource) throws -> JSONObject {
            let choices: [String: TaskSync.Removals] = ["remove": .carryOut, "keep": .takeBack]
            let outcome = try TaskSync.run(source, removals: choices[text("removals")] ?? .hold, bus: session.bus)
            return outcome.data + JSONObject(["name": source.name, "question": outcome.heldWords])
        }
        switch action {
        case "list": return try JSONObject(["sources": TaskSource.all(in: session.config()).map(\.data)])
        case "add":
            let user = try text("user").trimmed
            let source = try TaskSource(
                name: text("name").trimmed, at: text("address").trimmed, user: user.isEmpty ? nil : user
            ) { try text("password") }
            try source.connect(in: session)
            return try sync(source)
        case "sync": return try sync(TaskSource.named(text("name"), in: session.config()))
        case "remove":
            try TaskSource.named(text("name"), in: session.config()).disconnect(in: session)
            return [:]
        default: throw action.json.isNot("an action")
        }
    }
}
