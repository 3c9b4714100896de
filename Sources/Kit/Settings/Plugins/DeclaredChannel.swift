import Bus
import Text

/// A way of reaching the user that a manifest adds.
package struct DeclaredChannel: Sendable, Equatable {
    package enum Route: Sendable, Equatable {
        /// It is run for each alert, with the alert's line on its standard input.
        case program(String)
        /// The alert is sent to the running plugin as this command, and its reply says whether it was delivered.
        case command(topic: String)
    }

    package let name: String
    package let route: Route
    /// A setting without which it is not offered.
    package let neededKey: String?
    private let ownTitle: String?

    init(_ data: JSONObject) throws {
        try data.refuseMisspellings(of: "name needs title program topic")
        name = try data.name()
        neededKey = try data.optional("needs")
        ownTitle = try data.optional("title")
        if let program: String = try data.optional("program") {
            route = .program(program)
        } else if let topic: String = try data.optional("topic"), topic.hasPrefix("do/") {
            route = .command(topic: topic)
        } else {
            throw Fault(tr("a channel needs a \"program\" that is run for each alert"))
        }
    }

    package var title: String { ownTitle.map(translated) ?? name.capitalised }
}

extension Plugins {
    /// The core's channels, and those that plugins add.
    package var channelNames: [ChannelName] {
        Set(ChannelName.core + channels.compactMap { ChannelName(rawValue: $0.channel.name) }).sorted()
    }

    package var channelChoices: String { channelNames.map(\.rawValue).listed(tr("or")) }
}

extension ChannelName {
    /// Throws unless the core or a plugin has a channel of this name.
    init(typed text: String) throws {
        let name = ChannelName(rawValue: text.lowercased())
        if let core = Self.core.first(where: { $0 == name }) {
            self = core
            return
        }
        let plugins = Plugins(Paths())
        guard let name, plugins.channelNames.contains(name) else {
            throw Fault(
                tr(
                    "\"\(text)\" is not \(plugins.channelChoices)\(text.hint(among: plugins.channelNames.map(\.rawValue)))"
                ))
        }
        self = name
    }
}
