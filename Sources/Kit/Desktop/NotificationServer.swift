import Bus
import DBus
import Settings
import Text

/// What the desktop's notification server is and can do, and how an alert is put to it.
struct NotificationServer {
    typealias Button = (key: String, label: String)

    static let target = DBusConnection.Target(
        service: "org.freedesktop.Notifications", path: "/org/freedesktop/Notifications",
        interface: "org.freedesktop.Notifications")
    /// The key of a click on the notification itself.
    static let click = "default"
    /// Without a desktop entry, GNOME has no settings for these notifications, and Plasma keeps them out of its history.
    private static let desktopEntry = "opportunity-alerts"

    /// Its unique name on the bus.
    var owner = ""
    var name = ""
    var abilities: [String] = []
    /// Whether it says that the user is not to be disturbed, as Plasma does.
    var isInhibited = false

    static func ask(
        over connection: DBusConnection, completion: @escaping (Result<Self, DBusConnection.Failure>) -> Void
    ) {
        connection.call(target, "GetCapabilities") { result in
            var server = Self()
            switch result {
            case .failure(let failure): return completion(.failure(failure))
            case .success(let reply):
                server.owner = reply.sender
                server.abilities = reply.values.first?.elements.compactMap(\.text) ?? []
            }
            connection.call(target, "GetServerInformation", timeout: .seconds(2)) { information in
                server.name = (try? information.get().values.first?.text) ?? ""
                guard server.abilities.contains("inhibitions") else { return completion(.success(server)) }
                connection.call(
                    target.properties, "Get", [.string(target.interface), .string("Inhibited")], timeout: .seconds(2)
                ) {
                    server.isInhibited = (try? $0.get().values.first) == .variant(.bool(true))
                    completion(.success(server))
                }
            }
        }
    }

    /// mako and dunst draw no buttons, so one click is all that a mouse can answer with there.
    private var drawsButtons: Bool { name != "mako" && name != "dunst" }

    /// The button that a click stands for. Where there are buttons, a stray click must lose nothing.
    func clicked(among buttons: [Button]) -> Button? {
        buttons.first { $0.key == Self.click }
            ?? (drawsButtons ? buttons.first { $0.key == Answer.Action.snooze.rawValue } : buttons.first)
    }

    /// The arguments of `Notify`. `sound` is what the server is to play.
    func arguments(for alert: Alert, buttons: [Button], sound: Sound, replacing number: UInt32) -> [DBusValue] {
        var text = alert.fullBody.printableLines
        var actions = buttons
        var hints: [(String, DBusValue)] = [
            ("urgency", .byte(alert.isUrgent ? 2 : 1)), ("desktop-entry", .string(Self.desktopEntry)),
        ]
        if !buttons.contains(where: { $0.key == Self.click }) {
            // With no action for it, a click has GNOME remove all of a program's notifications.
            actions.append((Self.click, " "))
            if !buttons.isEmpty { hints.append(("resident", .bool(true))) }
            if !drawsButtons, let button = buttons.first {
                let hint = inUserLanguage {
                    name == "dunst" ? tr("Middle-click: \(button.label)") : tr("Click: \(button.label)")
                }
                text += "\n" + hint
            }
        }
        // GNOME turns line breaks into spaces.
        if name == "gnome-shell" { text = text.lines.joined(separator: " · ") }
        switch sound {
        case .on: hints.append(("sound-name", .string("alarm-clock-elapsed")))
        case .file(let path): hints.append(("sound-file", .string(path)))
        case .off: if alert.hasSound || number != 0 { hints.append(("suppress-sound", .bool(true))) }
        }
        // An alert stays until it is answered, and a test has no answer.
        let milliseconds: Int32 = alert.kind == Alert.testKind ? 30_000 : 0
        return [
            .string("Opportunity"), .uint32(number), .string("appointment-soon"),
            .string(alert.wording.title.printable),
            .string(abilities.contains("body-markup") ? text.escapedAsMarkup : text),
            .strings(actions.flatMap { [$0, $1] }), .properties(hints), .int32(milliseconds),
        ]
    }
}
