import Bus
import Daemon
import Settings

/// The channels that the settings make, and which of them an alert is for.
final class Channels {
    /// What a channel is made from. It is made again when that changes.
    private enum Recipe: Equatable {
        case journal, stdout, desktop, sms
        case ntfy(NtfyTopic)
        case command([String])
    }

    private let service: Service
    private let chosen: [ChannelName]?
    private let report: (ChannelEvent) -> Void
    private var recipes: [ChannelName: Recipe] = [:]
    private(set) var all: [ChannelName: any Channel] = [:]
    /// Those for an Opp that has not chosen.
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
        for name in ChannelName.allCases {
            let recipe = noting { try self.recipe(of: name, config) }
            if recipe == nil, usual.contains(name) {
                fault =
                    fault
                    ?? "\(name.rawValue) needs the setting \(name == .ntfy ? Setting.ntfy.key : name == .sms ? Setting.owner.key : Setting.command.key)"
            }
            guard recipe != recipes[name] else { continue }
            all[name] = noting { try recipe.map(make) }
            recipes[name] = all[name] == nil ? nil : recipe
            new.append(name)
        }
        return (new, fault)
    }

    /// If none that its Opp has chosen is set up here, an alert goes the usual ways rather than nowhere.
    func names(for alert: Alert) -> [ChannelName] {
        let wanted = (alert.channels ?? []).filter { all[$0] != nil }
        return ChannelName.allCases.filter {
            all[$0] != nil && (wanted.contains($0) || (usual.contains($0) && (wanted.isEmpty || $0.isRecord)))
        }
    }

    private func recipe(of name: ChannelName, _ config: Config?) throws -> Recipe? {
        guard chosen?.contains(name) ?? true else { return nil }
        return switch name {
        case .journal: usual.contains(name) ? .journal : nil
        case .stdout: usual.contains(name) ? .stdout : nil
        case .desktop: usual.contains(name) ? .desktop : nil
        case .ntfy: try config.flatMap(NtfyTopic.init).map(Recipe.ntfy)
        case .sms: try config?.optional(.owner).flatMap { _ in service.isOnBus ? .sms : nil }
        case .command: try config?.optional(.command).map(Recipe.command)
        }
    }

    /// In a pipeline an answer has no way back, so there are no buttons.
    private func make(_ recipe: Recipe) throws -> any Channel {
        switch recipe {
        case .journal: JournalChannel()
        case .stdout: StdoutChannel()
        case .sms: SMSChannel(service: service)
        case .desktop: DesktopChannel(on: service.loop, hasButtons: service.isOnBus, report: report)
        case .ntfy(let topic): try NtfyChannel(topic, on: service.loop, hasButtons: service.isOnBus, report: report)
        case .command(let words): CommandChannel(words, on: service.loop)
        }
    }
}
