import Bus
import Daemon
import Glibc

/// That one channel has shown one alert.
struct Delivery: Payload {
    let channel: String
    let alert: String
    let subject: String
    let receipt: String
}

extension Delivery {
    init(data: JSONObject) throws {
        try self.init(
            channel: data.required("channel"), alert: data.required("alert"), subject: data.required("subject"),
            receipt: data.required("receipt"))
    }

    var data: JSONObject { JSONObject(["channel": channel, "alert": alert, "subject": subject, "receipt": receipt]) }
}

/// What has been shown, so that an alert that is sent again is not shown again.
struct DeliveryLog {
    /// Between this many deliveries and twice as many are remembered.
    private static let kept = 10_000

    /// Nil keeps it for this run only.
    private let path: String?
    private(set) var deliveries: [Delivery] = []
    private var index: Set<[String]> = []

    init(path: String?) throws {
        self.path = path
        guard let path, let text = try Files.textIfPresent(at: path, limit: 64 << 20) else { return }
        // A line that a crash cut short is passed over.
        for line in text.lines {
            if let delivery = try? Delivery(json: JSON(parsing: String(line))) { remember(delivery) }
        }
    }

    func has(alert: String, on channel: ChannelName) -> Bool { index.contains([channel.rawValue, alert]) }

    /// It is remembered for this run even if it cannot be written down.
    mutating func add(_ delivery: Delivery) throws {
        remember(delivery)
        guard deliveries.count < 2 * Self.kept else { return try shorten() }
        guard let path else { return }
        try Files.makeFolder(path.parentPath)
        try Files.open(path, flags: O_WRONLY | O_CREAT | O_APPEND).write(Array("\n\(delivery.json)".utf8), named: path)
    }

    private mutating func remember(_ delivery: Delivery) {
        deliveries.append(delivery)
        index.insert([delivery.channel, delivery.alert])
    }

    /// In place, since building them anew would leave the heap larger each time.
    private mutating func shorten() throws {
        let excess = deliveries.count - Self.kept
        for old in deliveries.prefix(excess) { index.remove([old.channel, old.alert]) }
        deliveries.removeFirst(excess)
        guard let path else { return }
        var bytes: [UInt8] = []
        for delivery in deliveries { bytes += "\n\(delivery.json)".utf8 }
        try Files.replace(path, with: bytes)
        Tidying.now()
    }
}
