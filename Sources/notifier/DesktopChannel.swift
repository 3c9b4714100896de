import Bus
import Desktop
import EventLoop
import Settings
import Text

/// Only a button or a click answers an alert; closing a notification does not.
final class DesktopChannel: Channel {
    private let loop: EventLoop
    private let hasButtons: Bool
    private let report: (ChannelEvent) -> Void
    private var unanswered: UnansweredAlerts
    /// Those that the server has taken away by itself. GNOME keeps only a few of one program's.
    private var pushedOut: [String] = []
    /// It waits a moment, so that the evaluator can first say which alerts have been withdrawn meanwhile.
    private lazy var comeback = Timer(on: loop) { [unowned self] in
        pushedOut = []
        for alert in unanswered.alerts { showAgain(alert) }
    }
    private lazy var notifications = DesktopNotifications(on: loop) { [unowned self] key, id in
        if let action = Answer.Action(rawValue: key) { report(.pressed(action, alert: id)) }
        forget(id)
    } recovered: { [unowned self] in
        report(.recovered)
        planComeback()
    }

    init(on loop: EventLoop, hasButtons: Bool, report: @escaping (ChannelEvent) -> Void) {
        self.loop = loop
        self.hasButtons = hasButtons
        self.report = report
        unanswered = UnansweredAlerts(path: hasButtons ? Paths().folder(of: "notifier") + "/desktop.json" : nil)
        notifications.closed = { [unowned self] id, byUser in
            if byUser { forget(id) } else { pushedOut = pushedOut.suffix(99) + [id] }
        }
        planComeback()
    }

    func deliver(_ alert: Alert, at time: Instant, completion: @escaping (Result<String, Fault>) -> Void) {
        let buttons = buttons(of: alert)
        if !buttons.isEmpty { unanswered.add(alert) }
        notifications.show(alert, buttons: buttons) { [weak self] result in
            // The notifier itself tries this one again.
            if case .failure = result { self?.unanswered.remove(alert.id) }
            completion(result)
        }
    }

    func withdraw(alert id: String) {
        notifications.withdraw(alert: id)
        forget(id)
    }

    func adopt(_ delivery: Delivery) {
        notifications.adopt(alert: delivery.alert, subject: delivery.subject, receipt: delivery.receipt)
    }

    private func buttons(of alert: Alert) -> [(key: String, label: String)] {
        inUserLanguage {
            (hasButtons ? alert.buttons : []).map { ($0.action.rawValue, $0.label) }
        }
    }

    private func planComeback() {
        if !unanswered.alerts.isEmpty { comeback.set(after: .seconds(1)) }
    }

    private func showAgain(_ alert: Alert) {
        notifications.show(alert, buttons: buttons(of: alert), again: true) { [weak self] result in
            if case .success(let receipt) = result { self?.report(.shownAgain(alert, receipt: receipt)) }
        }
    }

    /// Forgetting an alert makes room on the screen for one that was pushed out.
    private func forget(_ id: String) {
        let tookRoom = !pushedOut.contains(id)
        pushedOut.removeAll { $0 == id }
        guard unanswered.remove(id), tookRoom, let next = unanswered.alerts.last(where: { pushedOut.contains($0.id) })
        else { return }
        pushedOut.removeAll { $0 == next.id }
        showAgain(next)
    }
}
