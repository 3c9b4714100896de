import Bus
import Opps
import Settings
import Text

extension Session {
    /// What is probably not meant in an Opp. The engine knows no plugins, so a channel that nobody has is found here.
    package func warnings(about opp: Opp, in engine: Engine) throws -> [String] {
        let others = (opp.options.channels ?? []).filter { !ChannelName.core.contains($0) }.map(\.rawValue)
        let known = try others.isEmpty ? [] : config().plugins.channelNames.map(\.rawValue)
        let unknown = others.filter { !known.contains($0) }.map { name in
            guard let meant = name.closest(among: known) else {
                return tr("There is no channel \"\(name)\", so no alert will go that way.")
            }
            return tr("There is no channel \"\(name)\", so no alert will go that way. Did you mean \"\(meant)\"?")
        }
        return engine.warnings(about: opp) + unknown
    }
}
