import Bus
import Daemon
import Geocoding
import Sensing
import Settings
import Text

/// Keeps one `calendar/NAME` line fresh for each calendar, and withdraws those of calendars that are gone.
final class CalendarSensor: Sensor {
    let usesNetwork = true
    private let service: Service
    private let uplink: Uplink
    private let flags: CalendarPlan.Flags
    private var need = SensorDemand.untold
    /// Nil until the settings have been read.
    private var feeds: [CalendarFeed]?
    /// What this sensor, in this run or an earlier one, has on the bus.
    private var published: [String: JSONObject] = [:]
    /// Each calendar as it was read, by its topic.
    private var agendas: [String: Agenda] = [:]
    private lazy var locator = EventLocator(
        on: service.loop, uplink: uplink, folder: service.paths.folder(of: "calendar")
    ) { [unowned self] in
        publishAgendas(of: agendas.keys.sorted())
        reportStatus()
    }

    init(service: Service, uplink: Uplink, flags: CalendarPlan.Flags) {
        self.uplink = uplink
        self.service = service
        self.flags = flags
    }

    func configure(_ config: Config, places: Places) throws {
        let plans = try CalendarPlan.all(config, flags: flags)
        let folder = service.paths.folder(of: "calendar")
        if flags.sources.isEmpty { CopyStore.keepOnly(plans, in: folder) }
        feeds = plans.map { plan in
            feeds?.first { $0.plan == plan }
                ?? CalendarFeed(plan, on: service.loop, uplink: uplink, copiesIn: folder, need: need) {
                    [unowned self] in
                    update(with: $0)
                }
        }
        withdrawRemoved()
        agendas = agendas.filter { topic, _ in plans.contains { $0.topic == topic } }
        // A wrong address of the geocoder must not stop the calendars. "opp doctor" tells of it.
        locator.configure(server: try? AddressServer(config), places: places)
        publishAgendas(of: agendas.keys.sorted())
        // A calendar that covers nothing makes `free` unknown until it has been read.
        for plan in plans where service.isOnBus && published[plan.topic] == nil {
            let now = Timestamp.now.instant
            let nothing = Agenda(span: Interval(from: now, to: now), events: [])
            publish(Line(at: .now, topic: plan.topic, data: nothing.data, source: CalendarPlan.source))
        }
        reportStatus()
    }

    func receive(_ line: Line) {
        guard service.isOnBus, line.source == CalendarPlan.source else { return }
        published[line.topic] = line.data
        withdrawRemoved()
    }

    func refresh() {
        for feed in feeds ?? [] { feed.poller.wake() }
        locator.wake()
    }

    func follow(_ need: SensorDemand) {
        self.need = need
        for feed in feeds ?? [] { feed.follow(need) }
        locator.isWanted = need.demand?.wantsPositions == true
        locator.follow(agendas.values.map(locator.locating))
    }

    func freshen(_ topics: [String], then done: @escaping (Bool) -> Void) {
        let feeds = feeds ?? []
        feeds.map(\.poller).fetchOnce(unlessWithin: feeds.map(\.interval), then: done)
    }

    private func update(with line: Line?) {
        service.heapTrimmer.schedule()
        if let line, let agenda = try? Agenda(data: line.data ?? [:]) {
            agendas[line.topic] = agenda
            publishAgendas(of: [line.topic])
        }
        reportStatus()
    }

    /// Publishes those that have changed, with the positions that are known.
    private func publishAgendas(of topics: [String]) {
        let located = agendas.mapValues(locator.locating)
        for topic in topics {
            guard let data = located[topic]?.data, data != published[topic] else { continue }
            publish(Line(at: .now, topic: topic, data: data, source: CalendarPlan.source))
        }
        locator.follow(Array(located.values))
    }

    private func publish(_ line: Line) {
        published[line.topic] = line.data
        service.link.publish(line)
    }

    /// A copy that is given its sources as flags knows nothing of the other calendars, and leaves them alone.
    private func withdrawRemoved() {
        guard let feeds, flags.sources.isEmpty else { return }
        for topic in published.keys.sorted() where !feeds.contains(where: { $0.plan.topic == topic }) {
            publish(Line(at: .now, topic: topic, data: nil, source: CalendarPlan.source))
        }
    }

    private func reportStatus() {
        guard let feeds, !feeds.isEmpty else {
            return service.report(Status(.idle, "not set up: run \"opp calendar add NAME FILE-OR-URL\""))
        }
        let failing = feeds.filter { $0.status.state == .failing }
        if failing.isEmpty, feeds.contains(where: { $0.status == Status(.waiting) }) {
            return service.reportWaiting("reading \(feeds.count.counting("calendar"))")
        }
        if failing.isEmpty, var trouble = locator.trouble {
            trouble.detail = "the events' addresses cannot be looked up: \(trouble.detail ?? "")"
            return service.report(trouble)
        }
        let detail = (failing.isEmpty ? feeds : failing).map { "\($0.plan.name): \($0.status.detail ?? "")" }
        let retryAt = failing.compactMap(\.status.retryAt).min()
        var state: Status.State = feeds.allSatisfy { $0.status.state == .ok } ? .ok : .waiting
        if !failing.isEmpty { state = .failing }
        service.report(Status(state, detail.joined(separator: "; "), retryAt: retryAt))
    }
}
