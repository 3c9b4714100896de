import Bus
import Client
import HTTPServer
import Linux
import Opps
import Settings
import Text

/// Answers one request, on a worker's thread and in the user's language.
struct Routes {

    let session: Session
    let calendarKey: String

    func page(for request: HTTPRequest) -> HTTPResponse {
        do {
            if request.method == "POST" {
                return try post(request.path, request.json()).map { HTTPResponse(json: $0) } ?? Self.missing
            }
            guard request.method == "GET" || request.method == "HEAD" else { return HTTPResponse("", status: 405) }
            return try get(request.path, request.query).map { HTTPResponse(json: $0) } ?? download(
                request.path, request.query)
                ?? file(
                    request.path) ?? Self.missing
        } catch {
            return HTTPResponse(json: JSONObject(["error": "\(error)"]), status: 400)
        }
    }

    private static let missing = HTTPResponse("There is no such page.", status: 404)

    private func get(_ path: String, _ query: [String: String]) throws -> JSONObject? {
        switch path {
        case "/api/app": app()
        case "/api/opps": try opps()
        case "/api/editor": try editor(for: query["name"], example: query["example"])
        case "/api/why": try why(query["name"] ?? "")
        case "/api/week": try week()
        case "/api/places": try places()
        case "/api/desk": try pomodoroState()
        case "/api/stats": try statisticsPage()
        case "/api/settings": try settings()
        case "/api/state":
            try JSONObject(["lines": session.connect().sync(topics: [TopicFilter(query["topic"] ?? "").text])])
        default: nil
        }
    }

    /// A refusal is an answer like any other: what the user typed was wrong, not the request.
    private func post(_ path: String, _ body: JSONObject) throws -> JSONObject? {
        do {
            switch path {
            case "/api/do": return try perform(Line(topic: body.required("topic"), data: body.optional("data")))
            case "/api/preview": return try preview(body)
            case "/api/sentence": return try sentence(body)
            case "/api/import": return try importTasks(body)
            case "/api/find": return try find(body.optional("text"))
            case "/api/setting": try set(body.required("key"), to: body.required("value"))
            case "/api/calendar/add": try addCalendar(body)
            case "/api/calendar/remove": _ = try session.removeCalendar(body.required("name"))
            default:
                return try Topic.name(in: path, after: "/api/plugin/").flatMap { try ask(plugin: $0, body) }
            }
            return [:]
        } catch {
            return JSONObject(["error": "\(error)"])
        }
    }

    /// What a plugin's tab and its program say to each other stays off the bus, since it may be a password or a message.
    private func ask(plugin name: String, _ request: JSONObject) throws -> JSONObject? {
        guard let plugin = appPlugins.first(where: { ($0.tabs + $0.settingsCards).contains(name) }),
            let program = plugin.commands.first(where: { $0.name == name }).flatMap(plugin.path(of:))
        else { return nil }
        let input = request.setting("bus", to: session.bus.json).json.description
        return try JSONObject(parsing: Programs.output(of: program, ["--web"], input: input))
    }

    private func download(_ path: String, _ query: [String: String]) throws -> HTTPResponse? {
        switch path {
        case "/windows.ics":
            let engine = try session.foreseeingEngine()
            let text = ComingWindows.calendar(
                of: engine.trackers.compactMap { engine.comingWindows(of: $0) }, at: session.now,
                credit: engine.credit(for: engine.trackers.map(\.opp)))
            return HTTPResponse(text, type: "text/calendar; charset=utf-8")
        case "/pomodoros.csv":
            return try HTTPResponse(
                statistics(days: query["days"]).csv(of: .pomodoros, in: session.settings.zone),
                type: "text/csv; charset=utf-8")
        default:
            return nil
        }
    }

    /// Only bundled plugins have screens, so that no other code runs in a page that can change the settings.
    private var appPlugins: [Manifest] { Plugins.bundled.filter(\.isInstalled) }

    /// In a template, `{{…}}` is a phrase to translate.
    private func file(_ path: String) -> HTTPResponse? {
        let path = path == "/" ? "/index.html" : path
        guard var page = appPlugins.lazy.compactMap({ HTTPResponse(file: path, in: $0.appFolder) }).first else {
            return nil
        }
        guard path.hasSuffix(".html") else { return page }
        let pieces = String(decoding: page.body, as: UTF8.self).split(separator: "{{", omittingEmptySubsequences: false)
        let translated = pieces.dropFirst().map { piece in
            let parts = piece.split(separator: "}}", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            return (Catalogue.current?.texts[parts[0]] ?? parts[0]).escapedAsMarkup.replacing("\"", with: "&quot;")
                + parts.dropFirst().joined()
        }
        page.body = Array((pieces[0] + translated.joined()).utf8)
        return page
    }

    private func app() -> JSONObject {
        let texts = (Catalogue.current?.texts ?? [:]).map { [$0, $1] }
        return JSONObject([
            "language": Catalogue.userLanguage.replacing("_", with: "-"), "texts": texts,
            "tabs": appPlugins.flatMap(\.tabs), "settings_cards": appPlugins.flatMap(\.settingsCards),
        ])
    }

    /// The engine's commands work even with the pipeline down. Any other goes to whichever plugin answers it.
    private func perform(_ line: Line) throws -> JSONObject {
        var stamped = line
        stamped.at = .now
        guard line.topic.hasPrefix("do/"), let message = try Message(stamped) else {
            throw line.topic.json.isNot("a command")
        }
        if case .tick = message.content, line.topic != Topic.clearHistory { return try session.askPlugin(line) }
        try session.send(line)
        return [:]
    }
}

extension Manifest {
    fileprivate var appFolder: String { folder + "/app" }

    /// Most plugins have no screens.
    fileprivate var tabs: [String] { (try? Files.names(in: appFolder + "/tabs")) ?? [] }

    var settingsCards: [String] {
        ((try? Files.names(in: appFolder + "/settings")) ?? []).map { String($0.prefix { $0 != "." }) }
    }
}
