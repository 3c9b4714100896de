import Bus
import Crypto
import Daemon
import EventLoop
import HTTP
import Linux
import Settings
import Text

/// Push notifications through an ntfy server.
///
/// A button has the phone post to a second topic, which is listened to from here, so no port is opened. What it posts is
/// signed for that one alert and that one action, and is taken once.
final class NtfyChannel: Channel {
    /// An alert whose buttons may still be pressed.
    private struct Open: Payload {
        let alert: String
        let subject: String
        var until: Instant
        var isWithdrawn = false

        init(alert: String, subject: String, until: Instant) {
            self.alert = alert
            self.subject = subject
            self.until = until
        }

        init(data: JSONObject) throws {
            try self.init(
                alert: data.required("alert"), subject: data.required("subject"), until: data.required("until"))
            isWithdrawn = try data.required("withdrawn")
        }

        var data: JSONObject {
            JSONObject(["alert": alert, "subject": subject, "until": until, "withdrawn": isWithdrawn])
        }
    }

    private static let buttonLife = Span.days(2)
    /// Not every phone takes a withdrawn alert off its screen.
    private static let grace = Span.hours(1)

    private let topic: NtfyTopic
    private let loop: EventLoop
    private let client: HTTPClient
    /// Nil in a pipeline, where an answer has no way back.
    private let key: String?
    private let path = Paths().folder(of: "notifier") + "/ntfy.json"
    private let report: (ChannelEvent) -> Void
    private var open: [Open] = []
    private var listener: NtfyListener?
    private lazy var review = Timer(on: loop) { [unowned self] in listenIfNeeded() }

    init(_ topic: NtfyTopic, on loop: EventLoop, hasButtons: Bool, report: @escaping (ChannelEvent) -> Void) throws {
        self.topic = topic
        self.loop = loop
        client = HTTPClient(on: loop)
        self.report = report
        key = try hasButtons ? Files.secret(at: path.parentPath + "/ntfy.key") : nil
        if hasButtons { open = Files.cached([Open].self, at: path, limit: 4 << 20) ?? [] }
        listenIfNeeded()
    }

    func deliver(_ alert: Alert, at time: Instant, completion: @escaping (Result<String, Fault>) -> Void) {
        for old in open where old.subject == alert.subject && old.alert != alert.id { withdraw(alert: old.alert) }
        // Before it is sent, since it may get through though the reply does not.
        if key != nil, !alert.actions.isEmpty {
            open =
                open.filter { $0.alert != alert.id } + [
                    Open(alert: alert.id, subject: alert.subject, until: Timestamp.now.instant + Self.buttonLife)
                ]
            noteChange()
        }
        var request = topic.request()
        let title = alert.wording.title.printable.shortened(to: 200)
        let body = alert.fullBody.printableLines.shortened(to: 900)
        // For a blank message the server writes "triggered", so the title takes its place.
        let isBlank = body.trimmed.isEmpty
        // With a sequence id, a message that is sent again replaces itself.
        request.body =
            JSONObject([
                "topic": topic.name, "sequence_id": alert.id.fingerprint,
                "title": isBlank ? nil : title, "message": isBlank ? title : body,
                "priority": alert.isUrgent ? 5 : 4,
                "actions": buttons(of: alert),
            ]).json.description
        client.send(request) { [topic] in
            completion($0.flatMap { topic.refusal(in: $0).map(Result.failure) ?? .success("") })
        }
    }

    func withdraw(alert id: String) {
        guard let index = open.firstIndex(where: { $0.alert == id && !$0.isWithdrawn }) else { return }
        open[index].isWithdrawn = true
        open[index].until = min(open[index].until, Timestamp.now.instant + Self.grace)
        noteChange()
        if topic.clears { clear(id) }
    }

    /// A server that is too old for this refuses it, and the notification stays.
    private func clear(_ id: String) {
        var request = topic.request("/\(topic.name)/\(id.fingerprint)")
        request.method = "DELETE"
        client.send(request) { _ in }
    }

    private func buttons(of alert: Alert) -> [JSONObject] {
        guard let key else { return [] }
        return inUserLanguage {
            alert.buttons.prefix(3).map {
                JSONObject([
                    "action": "http", "label": $0.label, "url": "\(topic.server)/\(topic.answers)",
                    "body": Self.press($0.action, alert.id, key), "clear": true,
                ])
            }
        }
    }

    private static func press(_ action: Answer.Action, _ id: String, _ key: String) -> String {
        "\(action.rawValue) \(Crypto.signature(of: "\(action.rawValue) \(id)", key: key))"
    }

    private func take(press text: String) {
        guard let key, let action = Answer.Action(rawValue: String(text.prefix { $0 != " " })),
            let index = open.firstIndex(where: { text.isSecretlyEqual(to: Self.press(action, $0.alert, key)) })
        else { return }
        let id = open.remove(at: index).alert
        report(.pressed(action, alert: id))
        noteChange()
    }

    private func noteChange() {
        do { try Files.save(open, at: path) } catch { Console.log("\(error)") }
        review.set(after: .zero)
    }

    /// The connection costs a wake-up a minute, so it is held only while there is a button to press.
    private func listenIfNeeded() {
        open.removeAll { $0.until <= Timestamp.now.instant }
        review.set(at: open.map(\.until).min())
        if open.isEmpty { listener = nil }
        guard listener == nil, !open.isEmpty else { return }
        listener = NtfyListener(topic, on: loop) { [unowned self] in take(press: $0) }
    }
}
