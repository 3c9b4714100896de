import Bus
import Daemon
import Sensing
import Settings
import Text

/// The one alert that says that mail is waiting. It is repeated until a notifier confirms it.
final class Notice {
    static let topics = [Topic.pomodoro, Topic.delivered, Topic.resend]

    private let service: Service
    private var id: String?
    private var isDelivered = false
    private lazy var hold = DoNotDisturb(service: service) { [unowned self] in send() }

    init(service: Service) { self.service = service }

    func post(about message: String) {
        id = "mail " + message.fingerprint
        isDelivered = false
        send()
    }

    func withdraw() {
        if let id = exchange(&id, with: nil) {
            service.link.publish(Line(topic: Topic.withdraw, data: JSONObject(["alerts": [id]])))
        }
    }

    func handle(_ event: LinkEvent) {
        hold.handle(event)
        guard case .line(let line) = event else { return }
        if line.topic == Topic.delivered, line.data?["alert"] == id?.json { isDelivered = true }
        if line.topic == Topic.resend { send() }
    }

    private func send() {
        guard let id, !isDelivered, hold.mayDisturb() else { return }
        service.link.publish(
            Line(
                topic: Topic.alert,
                data: Alert(
                    id: id, kind: "mail", title: inUserLanguage { tr("Mail is waiting") }, body: "", because: []
                ).data))
    }
}
