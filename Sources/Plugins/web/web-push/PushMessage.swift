import Bus
import HTTP
import Settings
import Text
import WebAccess

/// An alert as the app's service worker shows it.
struct PushMessage {
    /// Browsers show no more, and drop the rest in silence.
    private static let mostButtons = 2
    /// How long the push service keeps it for a phone that is off.
    private static let life = Span.days(2)

    private let alert: Alert
    private let text: String

    init(_ alert: Alert, snooze: Span) {
        self.alert = alert
        let buttons = inUserLanguage {
            alert.buttons.prefix(Self.mostButtons).map { JSONObject(["action": $0.action, "title": $0.label]) }
        }
        func text(ofLength length: Int) -> String {
            JSONObject([
                "id": alert.id, "tag": alert.subject.fingerprint,
                "title": alert.wording.title.printable.shortened(to: min(length, 200)),
                "body": alert.fullBody.printableLines.shortened(to: length), "actions": buttons,
                "is_urgent": alert.isUrgent, "snooze_s": snooze,
            ]).json.description
        }
        let texts = [900, 300, 100, 10].lazy.map(text)
        self.text = texts.first { $0.utf8.count <= PushSubscription.mostBytes } ?? text(ofLength: 1)
    }

    /// The request of RFC 8030.
    func request(to subscription: PushSubscription, authorization: String, timeout: Span) throws -> Request {
        var request = Request(subscription.endpoint, timeout: timeout, limit: 1 << 16)
        request.followsRedirects = false
        request.binaryBody = try subscription.encrypt(text)
        request.headers = [
            "Authorization": authorization, "Content-Encoding": "aes128gcm", "Content-Type": "application/octet-stream",
            "TTL": "\(Self.life.seconds)",
            // Anything lower waits until a dozing phone wakes.
            "Urgency": "high",
            // A phone that has been off gets only the newest alert of each Opp.
            "Topic": alert.subject.fingerprint,
        ]
        return request
    }
}
