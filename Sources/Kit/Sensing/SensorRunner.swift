import Bus
import Daemon
import Settings

/// Runs a sensor: it follows the settings, the user's places, demand, suspends and the network, and answers `do/refresh`.
package final class SensorRunner {
    private let service: Service
    private let uplink: Uplink
    private let sensor: any Sensor
    private var places: Places = []
    private var isSynced = false

    /// `topics` are those that the sensor itself wants.
    package static func run(name: String, bus: String?, topics: [String], make: (Service, Uplink) throws -> any Sensor)
        throws
    {
        let common = [Topic.places, Topic.gap, Topic.refresh, Topic.demandPrefix + name]
        let service = try Service(name: name, bus: bus, topics: topics + common)
        // The evaluator may start after the sensor, and it is the one that tells of the places.
        service.isSettling = service.isOnBus
        let uplink = Uplink(on: service.loop)
        let runner = try SensorRunner(service: service, uplink: uplink, sensor: make(service, uplink))
        uplink.onChange = { [weak runner] in runner?.sensor.refresh() }
        try service.watchConfig(runner.configure)
        try service.run(runner.handle)
    }

    private init(service: Service, uplink: Uplink, sensor: any Sensor) {
        self.service = service
        self.uplink = uplink
        self.sensor = sensor
    }

    private func configure() {
        guard isSynced else { return }
        do {
            let config = try Config(service.paths)
            if sensor.usesNetwork { try uplink.configure(isWifiOnly: config.value(.wifiOnly)) }
            try sensor.configure(config, places: places)
        } catch {
            let isEarly = service.isSettling && (error as? Fault)?.cause == .unknownPlace
            service.report(isEarly ? Status(.waiting, "waiting for the places") : Status(.failing, "\(error)"))
        }
    }

    private func handle(_ event: LinkEvent) {
        sensor.observe(event)
        switch event {
        case .synced:
            isSynced = true
            configure()
        case .line(let line):
            // In a pipeline, sensors stand one after another, and each passes on what the earlier ones said.
            if !service.isOnBus { service.link.publish(line) }
            take(line)
        case .lost:
            break
        }
    }

    private func take(_ line: Line) {
        switch line.topic {
        case Topic.gap:
            sensor.refresh()
        case Topic.demandPrefix + service.name:
            sensor.follow(SensorDemand(line.data))
        case Topic.refresh:
            if line.data?["sensor"] == .string(service.name) { answerRefresh(line) }
        case Topic.places:
            places = (try? line.data?.optional("places")) ?? []
            configure()
            service.isSettling = false
        default:
            // Another machine's reading is not this sensor's to carry on from, or to withdraw.
            if line.via == nil || line.topic == Topic.location || Topic.isEvent(line.topic) { sensor.receive(line) }
        }
    }

    private func answerRefresh(_ request: Line) {
        func reply(_ reply: Reply, with more: JSONObject = [:]) {
            if let id = request.id { service.link.publish(reply.line(to: id, with: more)) }
        }
        do {
            try sensor.freshen(request.data?.optional("topics") ?? []) { fetched in
                reply(Reply(), with: JSONObject(["fetched": fetched]))
            }
        } catch {
            reply(Reply(refusing: error))
        }
    }
}
