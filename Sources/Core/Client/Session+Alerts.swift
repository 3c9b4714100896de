import Bus
import Text

extension Session {
    /// Returns once the notifier has delivered it, and else says what went wrong.
    package func sendTestAlert(via channels: [ChannelName]? = nil) throws {
        var alert = Alert(
            id: Line.newID(), kind: Alert.testKind, title: "Opportunity", body: tr("This is how you will be told."),
            because: []
        )
        alert.channels = channels
        let connection = try connect()
        var status = try connection.sync(topics: [Topic.delivered, Topic.statusPrefix + "notifier"]).first?.data.map(
            Status.init(data:))
        try connection.publish(Line(topic: Topic.alert, data: alert.data))
        let deadline = try ContinuousClock.now + config().value(.httpTimeout).duration + .seconds(2)
        while (status?.state ?? .stopped) != .stopped, let line = try connection.receive(timeout: deadline - .now) {
            if line.data?["alert"] == alert.id.json { return }
            guard line.topic != Topic.delivered else { continue }
            status = try line.data.map(Status.init(data:))
            if status?.state == .failing { break }
        }
        throw Fault(tr("the alert was not delivered: \(status?.detail ?? tr("the notifier is not running"))"))
    }
}
