import Bus
import Linux
import Notation
import Text

/// What the user's settings mean for a plugin.
extension Config {
    /// Its fixed settings, and those of its named ones that are set.
    package func settings(of plugin: Manifest) -> [DeclaredSetting] {
        let patterns = plugin.settings.filter(\.isNamed).map(\.pattern)
        let named = patterns.isEmpty ? [] : namedSettings.filter { patterns.contains($0.pattern) }
        return plugin.settings.filter { !$0.isNamed } + named
    }

    /// Whether any setting that activates it is set. One that has no such settings is always set up.
    package func isSetUp(_ plugin: Manifest) -> Bool {
        guard plugin.settings.contains(where: \.activates) else { return true }
        return settings(of: plugin).filter(\.activates).contains { setting in
            guard let text = given(setting)?.text else { return false }
            return setting.type != .bool || (try? Literal.flag(text)) == true
        }
    }

    /// Whether the settings are there with which a plugin's channel can take alerts.
    package func offers(_ channel: DeclaredChannel, of plugin: Manifest) -> Bool {
        guard let key = channel.neededKey else { return isSetUp(plugin) }
        return settings(of: plugin).contains { $0.key == key && given($0) != nil }
    }

    /// The plugins whose program should be running.
    package var activePlugins: [Manifest] { plugins.all.filter { $0.program != nil && isSetUp($0) } }

    /// The variables by which a user's plugin gets its settings and its data folder, which is made here.
    package func environment(for plugin: Manifest) throws -> [String: String] {
        let dataFolder = paths.dataFolder(ofPlugin: plugin.name)
        try Files.makeFolder(dataFolder)
        var variables = ["OPP_PLUGIN_DATA": dataFolder, "OPP_PLUGIN_FOLDER": plugin.folder]
        for setting in settings(of: plugin) {
            guard let (text, origin) = given(setting) ?? setting.fallback.map({ ($0, setting.key) }) else {
                if setting.isRequired { throw Fault(tr("\(setting.key) is not set")) }
                continue
            }
            do {
                variables[setting.variable] = try setting.normalised(text)
            } catch {
                throw Fault("\(origin): \(error)")
            }
        }
        return variables
    }

    /// The value of a plugin's setting that makes it the source of one of the core's topics.
    package func source(providing topic: String) -> String? {
        plugins.all.flatMap(settings).filter { $0.provides == topic }.lazy.compactMap(given).first?.text
    }
}
