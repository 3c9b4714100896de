import Bus

/// One way of reaching the user.
protocol Channel: AnyObject {
    /// Shows an alert. It ends with a receipt, which `adopt` is given in a later run, or with why it could not.
    func deliver(_ alert: Alert, at time: Instant, completion: @escaping (Result<String, Fault>) -> Void)
    /// Takes an alert away again, where that is possible.
    func withdraw(alert id: String)
    func adopt(_ delivery: Delivery)
    /// A reply on the bus, which may be to a request of its own.
    func receive(_ line: Line)
}

extension Channel {
    func withdraw(alert id: String) {}
    func adopt(_ delivery: Delivery) {}
    func receive(_ line: Line) {}
}

/// What a channel can tell the notifier.
enum ChannelEvent {
    case pressed(Answer.Action, alert: String)
    /// It can take alerts again.
    case recovered
    /// The desktop has an alert under a new receipt.
    case shownAgain(Alert, receipt: String)
}
