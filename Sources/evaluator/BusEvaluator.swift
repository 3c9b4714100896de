import Bus
import Daemon
import EventLoop
import Opps
import Pomodoro
import Settings
import Store
import Text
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
    private let link: BusLink
    private let ledger: Ledger
    private let zone: Zone?
    private var phase = Phase.catchingUp(marker: nil)
    private var backlog: [Line] = []
    /// What waits for the next save.
    private var outgoing: [Line] = []
    private var published: [String: JSONObject] = [:]
    private var configFault: String?
    private var diskFault: String?
    private var outboxFault: String?
    private var mustSave = false
    /// Whether anything but questions has come since the last save. Looking at the engine must not wake the disk.
    private var hasNews = false
    private var diskBackoff = Backoff(from: .seconds(2), to: .seconds(60))
    private var timer: WakeTimer?
    private lazy var planFile = PlanFile(path: service.paths.planCalendar)
    private lazy var diskRetry = Timer(on: service.loop) { [unowned self] in finishBatch() }

    init(bus: String, zone: Zone?) throws {
        self.zone = zone
        service = try Service(name: "evaluator", bus: bus, topics: ["#"], wills: [Line(topic: Topic.away, data: nil)])
        guard let link = service.link as? BusLink else { preconditionFailure("it was given a bus") }
        self.link = link
        let path = service.paths.database
        let settings = (try? EngineSettings(Config(service.paths))) ?? EngineSettings(zone: .utc)
        let opened: Ledger?
        do { opened = try Ledger(at: path, settings: settings, patience: .seconds(5)) } catch {
            try? Connection(path: bus).publish(Self.warning({ tr("Opportunity is not watching") }, "\(error)"))
            throw error
        }
        guard let opened else { throw Fault("another evaluator is already using \(path)") }
        ledger = opened
    }

    func run() throws {
        timer = try WakeTimer(on: service.loop) { [unowned self] in try wake($0) }
        try service.watchConfig { [unowned self] in
            guard case .live = phase else { return }
            sendSettings()
            hasNews = true
            finishBatch()
        }
        service.heapTrimmer.prepare = { [unowned self] in ledger.releaseCache() }
        link.afterBatch = { [unowned self] in finishBatch() }
        try service.run { [unowned self] in try handle($0) }
        // After a reboot, the gap then starts here and not at the last line.
        guard case .live = phase else { return }
        Console.loggingFailure("the last state is not saved") {
            _ = try ledger.commit { $0.catchUp(to: Timestamp.now.instant, through: []) }
        }
    }

    private func handle(_ event: LinkEvent) throws {
        switch (phase, event) {
        case (_, .lost):
            phase = .catchingUp(marker: nil)
            backlog = []
            outgoing = []
            timer?.set(at: nil)
        case (.catchingUp, .synced):
            let marker = Line.newID()
            phase = .catchingUp(marker: marker)
            sendSettings()
            send(Line(topic: Topic.takeSnapshot, data: nil, source: Line.evaluatorSource, id: marker))
        case (.catchingUp(let marker), .line(let line)):
            if marker != nil, line.id == marker, let now = line.arrival { return takeOver(at: now.instant) }
            backlog.append(line)
        case (.live, .line(let line)):
            try take(line)
        case (.live, .synced):
            break
        }
    }

    /// After being held up it catches up as after a restart, so that what has passed does not all come at once.
    private func wake(_ event: WakeTimer.Event) throws {
        switch event {
        case .continued: try link.reconnect()
        case .overdue where ledger.engine.wouldBurst(upTo: Timestamp.now.instant): try link.reconnect()
        case .overdue, .due: send(Line(topic: Topic.tick, data: nil))
        }
    }

    private func takeOver(at now: Instant) {
        let lines = backlog
        backlog = []
        var messages = lines.compactMap(message)

        let last = ledger.engine.now
        let gap = ledger.checkWakefulness(at: now)
        if let gap, let message = message(Line(at: Timestamp(now), topic: Topic.gap, data: gap.data)) {
            messages.insert(message, at: 0)
        }
        let onBus = Set(lines.map(\.topic))
        let absent = ledger.engine.readings.filter { !onBus.contains($0.key) }.sorted { $0.key < $1.key }.map(\.value)
        let effects = ledger.apply { engine in
            for reading in absent where reading.isMock { engine.forget(reading.line.topic) }
            engine.planDemand(
                replacing: lines.compactMap {
                    $0.data == nil ? nil : Topic.name(in: $0.topic, after: Topic.demandPrefix)
                })
            return engine.catchUp(to: now, through: messages)
        }
        ledger.noteAbsence(since: min(last ?? now, now), gap: gap)
        phase = .live
        hasNews = true
        service.heapTrimmer.schedule()
        outgoing = [ledger.engine.snapshotLine()] + effects.compactMap(\.line)
        // A new hub learns what was last known, so that each sensor can carry on from it or withdraw it.
        for topic in absent.map(\.line.topic) where ownState[topic] == nil && !topic.hasPrefix(Topic.statusPrefix) {
            if let reading = ledger.engine.reading(topic), reading.line.data != nil { outgoing.append(reading.line) }
        }

        for line in lines { confirmDelivery(line) }
        resendOutbox()
        outgoing += ledger.apply { $0.advance(to: now) }.compactMap(\.line)
    }

    private func take(_ line: Line) throws {
        guard let message = message(line) else { return }
        let isDue = ledger.engine.nextWake.map { $0 <= message.time } ?? false
        if isDue || !line.isQuestion { hasNews = true }
        if case .command(let command) = message.content, command.isEdit, !ledger.engine.hasHandled(line.id) {
            service.heapTrimmer.schedule()
            do { outgoing += try ledger.commit(line) { $0.handle(message) }.compactMap(\.line) } catch {
                let refusal = Reply(error: "nothing is changed: \(error)")
                outgoing += ledger.apply { engine in line.id.map { [engine.remember(refusal, to: $0)] } ?? [] }
                    .compactMap(\.line)
            }
            return
        }
        let effects = ledger.apply { $0.handle(message) }
        ledger.note(line, as: message, hadEffect: !effects.isEmpty)
        outgoing += effects.compactMap(\.line)
        switch line.topic {
        case Topic.save:
            mustSave = true
            if let id = line.id { outgoing.append(Reply().line(to: id)) }
        case Topic.clearHistory:
            var reply = Reply()
            do { try ledger.clearHistory() } catch { reply = Reply(refusing: error) }
            mustSave = true
            if let id = line.id { outgoing.append(reply.line(to: id)) }
        case Topic.delivered: confirmDelivery(line)
        case Topic.takeSnapshot: answerWithSnapshot(line.id)
        case Topic.gap: _ = ledger.checkWakefulness(at: message.time)
        case Topic.resend: resendOutbox()
        case Topic.reload:
            sendSettings()
            if let id = line.id { outgoing.append(Reply().line(to: id)) }
        case Topic.restore:
            finishBatch()
            if try ledger.adoptBackup() { return try link.reconnect() }
            if let id = line.id { outgoing.append(Reply().line(to: id)) }
        default: break
        }
    }

    /// Saves what the latest lines led to, and then publishes it. If the disk fails, alerts go out all the same.
    private func finishBatch() {
        guard case .live = phase else { return }
        if hasNews || mustSave, !diskRetry.isSet { save() }
        // Before the replies, so that a command's sender can count on sensors having been told.
        for (topic, data) in ownState.sorted(by: { $0.key < $1.key })
        where published.updateValue(data, forKey: topic) != data {
            link.publish(Line(topic: topic, data: data))
        }
        link.publishOnce(outgoing)
        outgoing = []
        timer?.set(at: [ledger.engine.nextWake, ledger.engine.nextTimerChange].compactMap(\.self).min())
        planFile.follow(ledger.engine)
        reportStatus()
    }

    /// The topics that the evaluator itself keeps up.
    private var ownState: [String: JSONObject] {
        [
            Topic.places: JSONObject(["places": ledger.engine.places]),
            Topic.pomodoro: ledger.engine.timerState.data,
        ]
    }

    private func save() {
        do {
            try ledger.save(mayWait: !mustSave && diskFault == nil)
            diskFault = nil
            mustSave = false
            hasNews = false
            diskBackoff.reset()
        } catch {
            // A lock that is gone by the second try is not worth a word.
            if diskFault != nil { outgoing.append(Self.warning({ tr("Opportunity cannot save") }, "\(error)")) }
            diskFault = "\(error); alerts go on, but a restart would forget them"
            diskRetry.set(after: diskBackoff.next())
        }
    }

    /// An alert about the evaluator itself. Its id is the same all day, so it is shown once.
    private static func warning(_ title: () -> String, _ cause: String) -> Line {
        let id = "\(Day(containing: Timestamp.now.unixSeconds)) \(title())"
        var alert = Alert(id: id, kind: "fault", title: title(), body: cause, because: [])
        alert.local = Catalogue.named(Catalogue.userLanguage).map {
            Alert.Wording(title: Catalogue.$current.withValue($0, operation: title), body: cause)
        }
        return Line(topic: Topic.alert, data: alert.data)
    }

    /// Nil for a line that the engine ignores, or a bad one.
    private func message(_ line: Line) -> Message? {
        do { return try Message(line) } catch {
            if let id = line.id { send(Reply(refusing: error).line(to: id)) } else { Console.log("\(error)") }
            return nil
        }
    }

    private func answerWithSnapshot(_ request: String?) {
        service.heapTrimmer.schedule()
        outgoing.append(request.map(ledger.engine.snapshotLine(answering:)) ?? ledger.engine.snapshotLine())
    }

    private func confirmDelivery(_ line: Line) {
        guard line.topic == Topic.delivered, let id = try? line.data?.optional("alert", as: String.self) else { return }
        ledger.confirm(alert: id)
    }

    private func resendOutbox() {
        let outbox = ledger.outbox()
        if !outbox.withdrawn.isEmpty {
            outgoing.append(Line(topic: Topic.withdraw, data: JSONObject(["alerts": outbox.withdrawn])))
        }
        outgoing += outbox.pending.compactMap(\.line)
        if let unusable = ledger.engine.setAside.first {
            outgoing.append(Self.warning({ tr("An Opp is set aside") }, unusable.advice))
        }
        outboxFault = outbox.failure.map { "\($0); alerts that were not delivered cannot be sent again" }
    }

    private func send(_ line: Line) { link.publishOnce(line) }

    private func sendSettings() {
        do {
            let config = try Config(service.paths)
            try ledger.keepHistory(for: config.value(.history))
            try planFile.keep(config.value(.planFile))
            var settings = try EngineSettings(config)
            settings.zone = zone ?? settings.zone
            configFault = nil
            if settings != ledger.engine.settings { send(Command.settings(settings).line) }
        } catch {
            configFault = "\(error); the earlier settings still hold"
        }
    }

    private func reportStatus() {
        let fault = diskFault ?? outboxFault ?? configFault ?? planFile.fault ?? ledger.engine.setAside.first?.advice
        var status = fault.map { Status(.failing, $0) } ?? Status(.ok)
        status.version = Release.version
        service.report(status)
    }
}
