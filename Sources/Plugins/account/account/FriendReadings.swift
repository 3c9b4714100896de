import Bus
import Daemon
import Sharing

/// Keeps `friend/NAME` and `friend/NAME/opps` as the server says.
final class FriendReadings {
    /// Without the server, one cannot know that a share has not ended.
    private static let life = Span.minutes(15)

    private let link: any Link
    private var onBus: Set<String> = []
    private var wanted: Set<String>?

    init(on link: any Link) { self.link = link }

    /// One from an earlier run may come at any time, from the hub or from the evaluator.
    func note(_ line: Line) {
        guard line.topic.hasPrefix(Topic.friendPrefix), line.source == "account", line.via == nil, line.data != nil
        else { return }
        onBus.insert(line.topic)
        withdrawOthers()
    }

    func publish(_ friends: [Friend]) {
        var lines: [String: JSONObject] = [:]
        for friend in friends {
            guard let presence = friend.presence else { continue }
            lines[Topic.friendPrefix + friend.name] =
                (presence.location?.data ?? [:]) + JSONObject(["calendar": presence.calendar])
            lines[Topic.friendPrefix + friend.name + "/opps"] = presence.opps?.reduce([:]) {
                $0.setting($1.name, to: $1.value?.json)
            }
        }
        for (topic, data) in lines {
            link.publish(Line(at: .now, topic: topic, data: data, ttlSeconds: Self.life.seconds, source: "account"))
        }
        wanted = Set(lines.keys)
        onBus.formUnion(lines.keys)
        withdrawOthers()
    }

    private func withdrawOthers() {
        for topic in onBus.subtracting(wanted ?? onBus) {
            link.publish(Line(at: .now, topic: topic, data: nil, source: "account"))
            onBus.remove(topic)
        }
    }
}
