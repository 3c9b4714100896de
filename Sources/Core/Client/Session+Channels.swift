import Bus
import Settings

/// Choosing the ways by which alerts go.
extension Session {
    /// The address of a topic that nobody can guess. On an open server, the topic's name is all that keeps others out.
    package static func newNtfyTopic(on server: String) -> String {
        "\(server)\(server.hasSuffix("/") ? "" : "/")opp-\(Line.newID())\(Line.newID().prefix(8))"
    }

    /// Has alerts go to this ntfy topic too.
    package func setUpNtfy(topic url: String) throws {
        try change(Setting.ntfy.key, to: Setting.ntfy.read(url), isSecret: true)
        try alsoSend(by: .ntfy)
    }

    /// Adds a channel to those that alerts go by.
    package func alsoSend(by channel: ChannelName) throws {
        let channels = try config().value(.channels)
        if !channels.contains(channel) { try send(by: channels + [channel]) }
    }

    package func send(by channels: [ChannelName]) throws {
        try store(channels.map(\.rawValue).joined(separator: ","), as: Setting.channels.key, isSecret: false)
    }
}
