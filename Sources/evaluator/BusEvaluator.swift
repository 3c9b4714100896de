import Bus
import Daemon
import Opps
import Store
import Zones

/// The live evaluator.
///
/// Even its own timer and settings reach the engine as lines that have been through the hub. The hub's order is thus
/// the only order, and a recording replays to the very alerts that fired.
final class BusEvaluator {
    private enum Phase {
        /// Gathering what the hub retains, and what comes until the evaluator's own marker does. Nothing is judged.
        case catchingUp(marker: String?)
        case live
    }

    private let service: Service
    private let ledger: Ledger
    private let zone: Zone?
    private var phase = Phase.catchingUp(marker: nil)
    private var backlog: [Line] = []
    private var publishedPlaces: [Place]?
    private var configFault: String?
    private lazy var timer = Timer(on: service.loop) { [unowned self] in send(Line(topic: Topic.tick, data: nil)) }

    init(bus: String, zone: Zone?) throws {
        self.zone = zone
        service = try Service(name: "evaluator", bus: bus, topics: ["#"], wills: [Line(topic: Topic.away, data: nil)])
        let path = service.paths.database
        let settings = (try? Settings(Config(service.paths))) ?? Settings(zone: .utc)
        guard let ledger = try Ledger(at: path, settings: settings, patience: .seconds(5)) else {
            throw Fault("another evaluator is already using \(path)")
        }
        self.ledger = ledger
    }

    func run() throws {
        try service.watchConfig(and: [Zone.systemFile]) { [unowned self] in
            guard case .live = phase else { return }
            sendSettings()
            reportStatus()
        }
        try service.run { [unowned self] in try handle($0) }
    }

    private func handle(_ event: LinkEvent) throws {
        switch (phase, event) {
        case (_, .lost):
            phase = .catchingUp(marker: nil)
            backlog = []
            timer.cancel()
        case (.catchingUp, .synced):
            let marker = Line.newID()
            phase = .catchingUp(marker: marker)
            sendSettings()
            send(Line(topic: Topic.takeSnapshot, data: nil, source: Replay.evaluatorSource, id: marker))
        case (.catchingUp(let marker), .line(let line)):
            if marker != nil, line.id == marker, let now = line.arrival { return try takeOver(at: now.instant) }
            backlog.append(line)
        case (.live, .line(let line)):
            try take(line)
        case (.live, .synced):
            break
        }
    }

    private func takeOver(at now: Instant) throws {
        let lines = backlog
        backlog = []
        var messages = lines.compactMap(message)
        if try !ledger.checkWakefulness(), let last = ledger.engine.now,
            let gap = message(Line(at: Timestamp(now), topic: Topic.gap, data: Gap(from: last, to: now).data))
        {
            messages.insert(gap, at: 0)
        }
        let onBus = Set(lines.map(\.topic))
        let absent = ledger.engine.readings.filter { !onBus.contains($0.key) }.sorted { $0.key < $1.key }.map(\.value)
        let replies = try ledger.commit { engine in
            for reading in absent where reading.isMock { engine.forget(reading.line.topic) }
            return engine.catchUp(to: now, through: messages)
        }
        phase = .live
        sendSnapshot()
        publish(replies)
        // A new hub learns what was last known, so that each sensor can carry on from it or withdraw it.
        for topic in absent.map(\.line.topic) where topic != Topic.places && !topic.hasPrefix(Topic.statusPrefix) {
            if let reading = ledger.engine.readings[topic], reading.line.data != nil { send(reading.line) }
        }
        for line in lines { try confirmDelivery(line) }
        try resendPendingAlerts()
        try publish(ledger.commit { $0.advance(to: now) })
        reportStatus()
    }

    private func take(_ line: Line) throws {
        guard let message = message(line) else { return }
        try confirmDelivery(line)
        try publish(ledger.commit { $0.handle(message) })
        switch line.topic {
        case Topic.takeSnapshot: sendSnapshot(answering: line.id)
        case Topic.gap: _ = try ledger.checkWakefulness()
        case Topic.resend: try resendPendingAlerts()
        default: break
        }
    }

    /// Nil for a line that the engine ignores, or a bad one.
    private func message(_ line: Line) -> Message? {
        do { return try Message(line) } catch {
            Console.log("\(error)")
            if let id = line.id { send(Reply(error: "\(error)").line(to: id)) }
            return nil
        }
    }

    private func confirmDelivery(_ line: Line) throws {
        guard line.topic == Topic.delivered, let id = try? line.data?.optional("alert", as: String.self) else { return }
        try ledger.settle(alert: id)
    }

    private func resendPendingAlerts() throws {
        try publish(ledger.pendingAlerts().map { .alert($0.alert, at: $0.at) })
    }

    private func publish(_ effects: [Effect]) {
        // Before the replies, so that a command's sender can count on sensors having been told.
        if ledger.engine.places != publishedPlaces {
            publishedPlaces = ledger.engine.places
            service.link.publish(Line(topic: Topic.places, data: JSONObject(["places": publishedPlaces])))
        }
        for line in effects.compactMap(\.line) { send(line) }
        timer.set(at: ledger.engine.nextWake)
    }

    private func send(_ line: Line) { (service.link as? BusLink)?.publishOnce(line) }

    private func sendSnapshot(answering id: String? = nil) {
        let line = Line(topic: Topic.snapshot, data: ledger.engine.snapshot.data + JSONObject(["request": id]))
        send(line)
    }

    private func sendSettings() {
        do {
            var settings = try Settings(Config(service.paths))
            settings.zone = zone ?? settings.zone
            configFault = nil
            if settings != ledger.engine.settings { send(Command.settings(settings).line) }
        } catch {
            configFault = "\(error); the earlier settings still hold"
        }
    }

    private func reportStatus() { service.report(configFault.map { Status(.failing, $0) } ?? Status(.ok)) }
}
