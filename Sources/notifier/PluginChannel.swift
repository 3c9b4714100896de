import Bus
import Daemon
import EventLoop

/// Hands an alert to a plugin on the bus, which replies once it has delivered it.
final class PluginChannel: Channel {
    private let plugin: String
    private let topic: String
    private let service: Service
    private var waiting: [String: (completion: (Result<String, Fault>) -> Void, timeout: Timer)] = [:]

    init(plugin: String, topic: String, service: Service) {
        self.plugin = plugin
        self.topic = topic
        self.service = service
    }

    func deliver(_ alert: Alert, at time: Instant, completion: @escaping (Result<String, Fault>) -> Void) {
        let id = Line.newID()
        let timeout = Timer(on: service.loop) { [unowned self] in
            waiting.removeValue(forKey: id)?.completion(
                .failure(Fault("it has not been sent; see the plugin \"\(plugin)\"")))
        }
        timeout.set(after: .seconds(30))
        waiting[id] = (completion, timeout)
        service.link.publish(Line(topic: topic, data: alert.data, id: id))
    }

    func receive(_ line: Line) {
        guard let id = Topic.name(in: line.topic, after: Topic.replyPrefix),
            let reply = try? Reply(data: line.data ?? [:])
        else { return }
        waiting.removeValue(forKey: id)?.completion(reply.error.map { .failure(Fault($0)) } ?? .success(""))
    }
}
