import Bus
import Opps
import Settings
import Text

/// What the manifests add to the app's forms.
extension Config {
    private var installedPlugins: [Manifest] { plugins.all.filter(\.isInstalled) }

    /// The topics that get a picker. A bundled plugin's topic without a title gets one only once the plugin is set up.
    var offeredReadings: [OfferedReading] {
        installedPlugins.flatMap { plugin in
            plugin.topics.filter { !$0.fields.isEmpty && ($0.title != nil || !plugin.isBundled || isSetUp(plugin)) }.map
            {
                offer($0, of: plugin)
            }
        }
    }

    private func offer(_ topic: DeclaredTopic, of plugin: Manifest) -> OfferedReading {
        let naming = settings(of: plugin).filter { $0.pattern == topic.namingKey }
        func names(for placeholder: String) -> [String] {
            Set(naming.compactMap { $0.name(for: placeholder) }).sorted()
        }
        let fields = topic.fields.flatMap { field -> [OfferedReading.Field] in
            guard field.name == "FIELD" else { return [.init(name: field.name, label: field.label, type: field.type)] }
            let own = names(for: "FIELD")
            return (own.isEmpty ? ["value"] : own).map { .init(name: $0, label: $0, type: field.type) }
        }
        let usualTitle = plugin.topics.count == 1 ? plugin.name.capitalised : topic.stem
        var reading = OfferedReading(
            topic: topic.stem, title: topic.title ?? usualTitle, nameLabel: topic.nameLabel ?? tr("Name"),
            names: topic.namingKey.map { _ in names(for: "NAME") }, fields: fields, isSetUp: isSetUp(plugin))
        if let example = topic.example { reading.exampleName = example }
        return reading
    }

    /// A user's plugin has all of its settings in the app, and a bundled one those that it gives a label.
    private func shownSettings(of plugin: Manifest) -> [DeclaredSetting] {
        plugin.settings.filter { !plugin.isBundled || $0.label != nil }
    }

    /// The keys that have a name of the user's in them. A plugin with a card of its own shows its settings there.
    var namedKeys: [String] {
        let elsewhere = installedPlugins.filter { $0.isBundled && !$0.settingsCards.isEmpty }.map { $0.name + "." }
        return namedSettings.map(\.key).filter { !elsewhere.contains(where: $0.hasPrefix) }
    }

    /// A field for each setting that has one key.
    var pluginFields: [JSONObject] {
        installedPlugins.flatMap { plugin in
            shownSettings(of: plugin).filter { !$0.isNamed }.map { setting in
                setting.field(labelled: setting.label ?? "\(plugin.name.capitalised): \(setting.usualLabel)")
            }
        }
    }

    /// A dialog for each kind of thing that the user adds under a name, such as a resort.
    var pluginAdders: [JSONObject] {
        installedPlugins.flatMap { plugin in
            let named = shownSettings(of: plugin).filter(\.isNamed)
            let groups = Dictionary(grouping: named) { $0.title ?? plugin.name.capitalised }
            return groups.sorted { $0.key < $1.key }.map { title, settings in
                JSONObject(["title": title, "fields": settings.map { $0.field(labelled: $0.label ?? $0.usualLabel) }])
            }
        }
    }
}

extension DeclaredSetting {
    fileprivate var usualLabel: String { help.isEmpty ? key : help }

    fileprivate func field(labelled label: String) -> JSONObject {
        let flags = [["off", tr("Off")], ["on", tr("On")]]
        let menu = type == .bool ? flags : choices.map { [$0, $0] }
        return JSONObject([
            "key": key, "label": label, "is_secret": isSecret, "is_url": type == .url, "is_position": isPosition,
            "choices": menu.isEmpty ? nil : menu,
        ])
    }
}
