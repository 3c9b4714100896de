import Bus
import Daemon
import Linux
import Settings

/// The channels that the settings make, and which of them an alert is for.
final class Channels {
    /// What a channel is made from. It is made again when that changes.
    private enum Recipe: Equatable {
        case journal, stdout, desktop
        case ntfy(NtfyTopic)
        case command([String], name: String)
        case plugin(name: String, topic: String)
    }

    private let service: Service
    private let chosen: [ChannelName]?
    private let report: (ChannelEvent) -> Void
    private var recipes: [ChannelName: Recipe] = [:]
    private(set) var all: [ChannelName: any Channel] = [:]
    /// The channels for an Opp that has chosen none.
    private(set) var usual: [ChannelName] = []

    init(_ chosen: [ChannelName]?, service: Service, report: @escaping (ChannelEvent) -> Void) {
        self.chosen = chosen
        self.service = service
        self.report = report
    }

    /// Whatever is wrong with one setting, the other channels work. Returns the channels that are new, and that fault.
    func configure() -> (new: [ChannelName], fault: String?) {
        var fault = String?.none
        var new = [ChannelName]()
        func noting<Value>(_ read: () throws -> Value?) -> Value? {
            do { return try read() } catch { fault = "\(error)" }
            return nil
        }
        let config = noting { try Config(service.paths) }
        usual = chosen ?? noting { try config?.value(.channels) } ?? (usual.isEmpty ? [.journal, .desktop] : usual)
        if chosen == nil, !service.isOnBus, !usual.contains(.stdout) { usual.append(.stdout) }
        for name in Set((config?.plugins.channelNames ?? ChannelName.core) + recipes.keys).sorted() {
            let recipe = noting { try self.recipe(of: name, config) }
            if recipe == nil, usual.contains(name) {
                fault = fault ?? "\(name.rawValue) needs the setting \(neededKeys(of: name, config))"
            }
            guard recipe != recipes[name] else { continue }
            all[name] = noting { try recipe.map(make) }
            recipes[name] = all[name] == nil ? nil : recipe
            new.append(name)
        }
        return (new, fault)
    }

    /// If none that its Opp has chosen is set up here, an alert goes the usual ways rather than nowhere. A desktop that is
    /// not among the usual ways counts as set up only until it has failed to show the alert.
    func names(for alert: Alert, hasDesktopFailed: Bool) -> [ChannelName] {
        var wanted = (alert.channels ?? []).filter { all[$0] != nil }
        if hasDesktopFailed, !usual.contains(.desktop) { wanted.removeAll { $0 == .desktop } }
        return all.keys.sorted().filter {
            wanted.contains($0) || (usual.contains($0) && (wanted.isEmpty || $0.isRecord))
        }
    }

    private func recipe(of name: ChannelName, _ config: Config?) throws -> Recipe? {
        guard chosen?.contains(name) ?? true else { return nil }
        return switch name {
        case .journal: usual.contains(name) ? .journal : nil
        case .stdout: usual.contains(name) ? .stdout : nil
        case .desktop: .desktop
        case .ntfy: try config.flatMap(NtfyTopic.init).map(Recipe.ntfy)
        case .command: try config?.optional(.command).map { .command($0, name: $0[0].lastPathPart) }
        default: try config.flatMap { try recipe(ofPluginChannel: name, $0) }
        }
    }

    private func recipe(ofPluginChannel name: ChannelName, _ config: Config) throws -> Recipe? {
        guard let (channel, plugin) = config.plugins.channel(named: name.rawValue), config.offers(channel, of: plugin)
        else {
            return nil
        }
        switch channel.route {
        case .program(let program):
            // `opp` gives the program its settings, so that no secret has to be in the arguments of systemd-run.
            return try .command([Programs.require("opp"), "plugin", "send", channel.name], name: program)
        case .command(let topic):
            return service.isOnBus ? .plugin(name: plugin.name, topic: topic) : nil
        }
    }

    private func neededKeys(of name: ChannelName, _ config: Config?) -> String {
        if name == .ntfy { return Setting.ntfy.key }
        guard let (channel, plugin) = config?.plugins.channel(named: name.rawValue) else { return Setting.command.key }
        return channel.neededKey ?? plugin.activatingKeys
    }

    /// In a pipeline an answer has no way back, so there are no buttons.
    private func make(_ recipe: Recipe) throws -> any Channel {
        switch recipe {
        case .journal: JournalChannel()
        case .stdout: StdoutChannel()
        case .plugin(let name, let topic): PluginChannel(plugin: name, topic: topic, service: service)
        case .desktop: DesktopChannel(on: service.loop, hasButtons: service.isOnBus, report: report)
        case .ntfy(let topic): try NtfyChannel(topic, on: service.loop, hasButtons: service.isOnBus, report: report)
        case .command(let words, let name): CommandChannel(words, name: name, on: service.loop)
        }
    }
}
