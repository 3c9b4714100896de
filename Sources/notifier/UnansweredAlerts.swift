import Bus
import Daemon
import Linux

/// The alerts that belong on the desktop because the user has neither answered nor closed them. They are kept on disk, since
/// a notification's buttons die with the process that showed it, and GNOME then takes it away.
struct UnansweredAlerts {
    private static let limit = 50
    /// An older one is left to `opp alerts`.
    private static let life = Span.days(1)

    /// Nil keeps them for this run only.
    private let path: String?
    private var lines: [Line] = []

    init(path: String?) {
        self.path = path
        lines = path.flatMap { Files.cached([Line].self, at: $0, limit: 16 << 20) } ?? []
    }

    /// Oldest first.
    var alerts: [Alert] {
        let now = Timestamp.now.instant
        return lines.filter { now - ($0.at?.instant ?? now) < Self.life }.compactMap {
            try? Alert(data: $0.data ?? [:])
        }
    }

    mutating func add(_ alert: Alert) {
        let others = lines.filter { (try? Alert(data: $0.data ?? [:]))?.subject != alert.subject }
        lines = others.suffix(Self.limit - 1) + [Line(at: .now, topic: Topic.alert, data: alert.data)]
        save()
    }

    /// Returns whether it was among them.
    @discardableResult
    mutating func remove(_ id: String) -> Bool {
        guard let index = lines.firstIndex(where: { $0.data?["id"] == id.json }) else { return false }
        lines.remove(at: index)
        save()
        return true
    }

    private func save() {
        guard let path else { return }
        Console.loggingFailure("a restart would not show the open alerts again") {
            try Files.save(lines, at: path)
        }
    }
}
