import Bus
import Daemon
import Desktop
import Linux
import Messaging
import Sensing
import Settings
import Text

/// Shows new messages on the desktop. It does not go by the notifier, since their text must stay off the bus.
final class Announcer {
    private let service: Service
    private let store: () -> MessageStore
    private var onShow: Set<Int> = []
    private(set) lazy var hold = DoNotDisturb(service: service) { [unowned self] in announce() }
    private lazy var desktop = DesktopNotifications(on: service.loop) { [unowned self] _, id in
        open(Int(id) ?? 0)
    } recovered: { [unowned self] in
        announce()
    }

    init(service: Service, store: @escaping () -> MessageStore) {
        self.service = service
        self.store = store
    }

    func announce() { Console.loggingFailure("new messages are not shown", showNew) }

    private func showNew() throws {
        for id in onShow where try store().message(id)?.isRead == true {
            desktop.withdraw(alert: String(id))
            onShow.remove(id)
        }
        let new = try store().unannounced().filter { !onShow.contains($0.id) }
        guard !new.isEmpty, hold.mayDisturb() else { return }
        let book = try store().addressBook()
        for message in new {
            let body = inUserLanguage {
                message.text.isEmpty
                    ? ["MMS", message.state.word].filter { !$0.isEmpty }.joined(separator: ": ")
                    : message.text.shortened(to: 300)
            }
            // With a thread as its subject, a notification takes the place of the last one from there.
            let alert = Alert(
                id: String(message.id), kind: "thread \(message.thread)", title: book.name(of: message.sender ?? ""),
                body: body, because: [])
            onShow.insert(message.id)
            desktop.show(alert, buttons: [("default", inUserLanguage { tr("Open") })]) { [unowned self] result in
                guard case .success = result else {
                    onShow.remove(message.id)
                    return
                }
                Console.loggingFailure("a message will be shown again") { try store().markAnnounced(message.id) }
            }
        }
    }

    private func open(_ id: Int) {
        guard (try? store().message(id)) != nil else {
            return desktop.show(
                Alert(
                    id: "deleted", kind: "deleted", title: inUserLanguage { tr("This message has been deleted.") },
                    body: "", because: []), buttons: []
            ) { _ in }
        }
        guard let opp = Programs.find("opp") else { return }
        let command = Programs.unconfined(
            [opp, "web", "--page=sms/message/\(id)"], flags: ["--property=KillMode=process"])
        do { try Programs.detach(command) } catch { Console.log("\(error)") }
    }
}
