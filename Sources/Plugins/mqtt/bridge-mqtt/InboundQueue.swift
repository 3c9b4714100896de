import Bus
import Daemon

/// Puts lines from outside on the bus. It holds them while the hub is away, and drops those that are outdated.
final class InboundQueue {
    private let link: any Link
    private var waiting: [Line]? = []
    private var landed: [String: Line] = [:]
    private var location: Reading?

    init(on link: any Link) { self.link = link }

    func handle(_ event: LinkEvent) {
        switch event {
        case .line(let line):
            guard line.topic == Topic.location, let fix = try? Reading(line), fix.time >= location?.time ?? fix.time
            else { return }
            location = fix
        case .lost: waiting = waiting ?? []
        case .synced: for line in exchange(&waiting, with: nil) ?? [] { publish(line) }
        }
    }

    func put(_ original: Line, via: String) {
        var line = original
        line.via = via
        line.received = nil
        guard let count = waiting?.count else { return publish(line) }
        if count < 20_000 { waiting?.append(line) }
    }

    private func publish(_ original: Line) {
        guard !Topic.isEvent(original.topic) else { return link.publish(original) }
        var line = original
        let now = Timestamp.now
        line.at = line.at ?? now
        if let last = landed[line.topic],
            last == line || ((line.at ?? now) < (last.at ?? now) && (last.at ?? now) <= now)
        {
            return
        }
        guard landed.count < 5000 || landed[line.topic] != nil else { return }
        if line.topic == Topic.location {
            var stamped = line
            stamped.stamp(arrivedAt: now)
            guard let fix = try? Reading(stamped), !fix.yields(to: location, now: now.instant) else { return }
            location = fix
        }
        landed[line.topic] = line
        link.publish(line)
    }
}
