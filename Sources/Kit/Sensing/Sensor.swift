import Bus
import Daemon
import Settings

/// The part of a sensor that is its own. `SensorRunner` does the rest.
package protocol Sensor: AnyObject {
    /// Called at the start, and whenever the settings or the user's places change. What it throws becomes the
    /// sensor's status, and the process stays up to be given better settings.
    func configure(_ config: Config, places: [Place]) throws
    /// A line on one of the topics that it asked for. Retained ones come before the first `configure`.
    func receive(_ line: Line)
    /// Time has passed unwatched, or the uplink has changed, so it is time for a new reading.
    func refresh()

    /// What is wanted of it has changed. A retained demand comes before the first `configure`.
    func follow(_ need: SensorDemand)

    /// Someone wants to look at its readings. It takes one if it rests and has no recent one, and says if it did.
    func freshen(then done: @escaping (_ fetched: Bool) -> Void)

    var usesNetwork: Bool { get }
}

package enum SensorRunner {
    package static func run(name: String, bus: String?, topics: [String], make: (Service, Uplink) throws -> any Sensor)
        throws
    {
        let service = try Service(
            name: name, bus: bus, topics: topics + [Topic.places, Topic.gap, Topic.refresh, Topic.demandPrefix + name])
        let uplink = Uplink(on: service.loop)
        let sensor = try make(service, uplink)
        uplink.onChange = { [weak sensor] in sensor?.refresh() }
        var places: [Place] = []
        var isSynced = false
        func configure() {
            guard isSynced else { return }
            do {
                let config = try Config(service.paths)
                if sensor.usesNetwork { try uplink.configure(isWifiOnly: config.value(.wifiOnly)) }
                try sensor.configure(config, places: places)
            } catch {
                service.report(Status(.failing, "\(error)"))
            }
        }
        try service.watchConfig(configure)
        try service.run { event in
            switch event {
            case .synced:
                isSynced = true
                configure()
            case .line(let line):
                // In a pipeline, sensors stand one after another, and each passes on what the earlier ones said.
                if !service.isOnBus { service.link.publish(line) }
                if line.topic == Topic.gap {
                    sensor.refresh()
                } else if line.topic == Topic.demandPrefix + name {
                    sensor.follow(SensorDemand(line.data))
                } else if line.topic == Topic.refresh {
                    guard line.data?["sensor"] == .string(name) else { return }
                    sensor.freshen { fetched in
                        if let id = line.id {
                            service.link.publish(
                                Line(
                                    topic: Topic.replyPrefix + id, data: Reply().data + JSONObject(["fetched": fetched])
                                ))
                        }
                    }
                } else if line.topic == Topic.places {
                    places = (try? line.data?.optional("places")) ?? []
                    configure()
                } else if line.via == nil || line.topic == Topic.location || Topic.isEvent(line.topic) {
                    // Another machine's reading is not this sensor's to carry on from, or to withdraw.
                    sensor.receive(line)
                }
            case .lost:
                break
            }
        }
    }
}
