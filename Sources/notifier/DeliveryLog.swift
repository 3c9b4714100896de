import Bus
import Daemon
import Glibc
import Linux

/// The record that one channel has shown one alert.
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
    /// The latest this many are remembered for each channel. That is more than the evaluator keeps, so none that it
    /// sends again has been forgotten. The file is cut back to them when it has twice as many.
    private static let kept = 11_000

    /// Nil keeps it for this run only.
    private let path: String?
    private var byChannel: [String: [Delivery]] = [:]
    private var index: Set<[String]> = []
    private var linesInFile = 0

    init(path: String?) throws {
        self.path = path
        guard let path, let text = try Files.textIfPresent(at: path, limit: 64 << 20) else { return }
        let lines = text.lines
        linesInFile = lines.count
        // A line that a crash cut short is passed over.
        for line in lines {
            if let delivery = try? Delivery(json: JSON(parsing: String(line))) { remember(delivery) }
        }
    }

    /// Oldest first.
    func deliveries(on channel: ChannelName) -> [Delivery] { byChannel[channel.rawValue] ?? [] }

    func has(alert: String, on channel: ChannelName) -> Bool { index.contains([channel.rawValue, alert]) }

    /// It is remembered for this run even if it cannot be written down.
    mutating func add(_ delivery: Delivery) throws {
        remember(delivery)
        guard let path else { return }
        if !Files.exists(path) { try Files.makeFolder(path.parentPath) }
        try Files.open(path, flags: O_WRONLY | O_CREAT | O_APPEND).write(delivery.record, named: path)
        linesInFile += 1
        guard linesInFile >= 2 * max(Self.kept, index.count) else { return }
        try Files.replace(path, with: byChannel.values.joined().flatMap(\.record))
        linesInFile = index.count
        HeapTrimmer.now()
    }

    private mutating func remember(_ delivery: Delivery) {
        if index.contains(delivery.key) { byChannel[delivery.channel]?.removeAll { $0.alert == delivery.alert } }
        if byChannel[delivery.channel]?.count == Self.kept, let oldest = byChannel[delivery.channel]?.removeFirst() {
            index.remove(oldest.key)
        }
        byChannel[delivery.channel, default: []].append(delivery)
        index.insert(delivery.key)
    }
}

extension Delivery {
    fileprivate var key: [String] { [channel, alert] }
    /// The line break comes first, so that it ends a line that a crash cut short.
    fileprivate var record: [UInt8] { Array("\n\(json)".utf8) }
}
