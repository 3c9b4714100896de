import Bus
import Desktop
import EventLoop
import Settings
import Text

/// Only a button answers an alert; closing a notification does not.
final class DesktopChannel: Channel {
    private let notifications: DesktopNotifications
    private let hasButtons: Bool

    init(on loop: EventLoop, hasButtons: Bool, report: @escaping (ChannelEvent) -> Void) {
        self.hasButtons = hasButtons
        notifications = DesktopNotifications(on: loop) { key, id in
            if let action = Answer.Action(rawValue: key) { report(.pressed(action, alert: id)) }
        } recovered: {
            report(.recovered)
        }
    }

    func deliver(_ alert: Alert, at time: Instant, completion: @escaping (Result<String, Fault>) -> Void) {
        let buttons = inUserLanguage {
            (hasButtons ? alert.actions : []).compactMap(Answer.Action.init).map { ($0.rawValue, $0.label) }
        }
        notifications.show(alert, buttons: buttons, completion: completion)
    }

    func withdraw(alert id: String) { notifications.withdraw(alert: id) }
    func adopt(_ delivery: Delivery) {
        notifications.adopt(alert: delivery.alert, subject: delivery.subject, receipt: delivery.receipt)
    }
}
