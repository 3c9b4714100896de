import Bus
import Client
import HTTPServer
import Linux
import Settings
import Text
import WebAccess

/// Answers one request that the gate has let in, on a worker's thread and in the user's language.
struct Routes {
    typealias Query = [String: String]

    /// What a page reads. None of these changes anything.
    static let questions: [String: @Sendable (Routes, Query) throws -> JSONObject] = [
        "/api/app": { routes, _ in try routes.app() },
        "/api/glance": { routes, _ in try routes.glance() },
        "/api/today": { routes, _ in try routes.today() },
        "/api/opps": { routes, _ in try routes.opps() },
        "/api/editor": { try $0.editor(for: $1["name"], example: $1["example"]) },
        "/api/why": { try $0.why($1["name"] ?? "") },
        "/api/pin": { try $0.pinWarnings(of: $1["name"] ?? "", at: Instant(json: .string($1["at"] ?? ""))) },
        "/api/week": { routes, _ in try routes.week() },
        "/api/places": { routes, _ in try routes.places() },
        "/api/desk": { try $0.pomodoroState(planning: $1["day"]) },
        "/api/stats": { try $0.statisticsPage($1) },
        "/api/settings": { routes, _ in try routes.settings() },
        "/api/phone": { routes, _ in try routes.phone() },
        "/api/state": { try $0.retainedLines(matching: $1["topic"] ?? "") },
    ]

    /// What a page posts.
    static let actions: [String: @Sendable (Routes, JSONObject) throws -> JSONObject] = [
        "/api/do": { try $0.perform($1) },
        "/api/undo": { try $0.undo($1) },
        "/api/activity": { try $0.editActivity($1) },
        "/api/start": { try $0.startPomodoro($1) },
        "/api/correct": { try $0.correct($1) },
        "/api/time": { try $0.time($1) },
        "/api/preview": { try $0.preview($1) },
        "/api/sentence": { try $0.sentence($1) },
        "/api/import": { try $0.importTasks($1) },
        "/api/find": { try $0.find($1.optional("text")) },
        "/api/setting": { try $0.set($1.required("key"), to: $1.required("value")) },
        "/api/calendar/add": { try $0.addCalendar($1) },
        "/api/calendar/remove": { try $0.removeCalendar($1.required("name")) },
        "/api/phone/invite": { routes, _ in try routes.invite() },
        "/api/phone/remove": { try $0.removeDevice($1.required("id")) },
        "/api/phone/subscribe": { try $0.subscribe($1) },
        "/api/phone/unsubscribe": { routes, _ in try routes.unsubscribe() },
        "/api/phone/test": { try $0.sendTestAlert(via: $1.required("channel")) },
        "/api/phone/owntracks": { routes, _ in try routes.setUpTracker() },
        "/api/phone/ntfy": { try $0.setUpNtfy($1) },
    ]

    static let downloads: [String: @Sendable (Routes, Query) throws -> HTTPResponse] = [
        "/windows.ics": { routes, _ in try routes.windowsAsCalendar() },
        "/pomodoros.csv": { try $0.pomodorosAsCSV($1) },
    ]

    private static let missing = HTTPResponse("There is no such page.", status: 404)

    let session: Session
    /// The paired device that asks. Nil for the browser on this machine.
    let device: Device?
    let calendarKey: String
    let port: UInt16

    func page(for request: HTTPRequest) -> HTTPResponse {
        do {
            if let device, device.kind == .owntracks { return try takePosition(request.body, from: device) }
            if request.method == "POST" { return try post(request.path, request.json()) }
            guard request.method == "GET" || request.method == "HEAD" else { return HTTPResponse("", status: 405) }
            if let question = Self.questions[request.path] {
                return try HTTPResponse(json: question(self, request.query))
            }
            return try Self.downloads[request.path]?(self, request.query) ?? file(request.path) ?? Self.missing
        } catch {
            return HTTPResponse(json: Self.refusal("\(error)"), status: 400)
        }
    }

    /// A refusal is an answer like any other: what the user typed was wrong, not the request.
    private func post(_ path: String, _ body: JSONObject) -> HTTPResponse {
        do {
            let answer =
                try Self.actions[path]?(self, body)
                ?? Topic.name(in: path, after: "/api/plugin/").flatMap { try ask(plugin: $0, body) }
            return answer.map { HTTPResponse(json: $0) } ?? Self.missing
        } catch {
            return HTTPResponse(json: Self.refusal("\(error)"))
        }
    }

    private static func refusal(_ text: String) -> JSONObject {
        JSONObject(["error": text.withoutTerminalAdvice ?? tr("That cannot be done here.")])
    }

    /// What a plugin's tab and its program say to each other stays off the bus, since it may be a password or a message.
    private func ask(plugin name: String, _ request: JSONObject) throws -> JSONObject? {
        guard let plugin = appPlugins.first(where: { ($0.tabs + $0.settingsCards).contains(name) }),
            let program = plugin.commands.first(where: { $0.name == name }).flatMap(plugin.path(of:))
        else { return nil }
        let input = request.setting("bus", to: session.bus.json).json.description
        let answer = try JSONObject(parsing: Programs.output(of: program, ["--web"], input: input))
        return try answer.optional("error").map(Self.refusal) ?? answer
    }

    private func retainedLines(matching filter: String) throws -> JSONObject {
        try JSONObject(["lines": session.connect().sync(topics: [TopicFilter(filter).text])])
    }
}
