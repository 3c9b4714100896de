import Bus
import Opps
import Settings
import Text

extension Session {
    /// What is probably not meant in an Opp. The engine knows no plugins, so what their manifests show is added here.
    package func warnings(about opp: Opp, in engine: Engine) throws -> [String] {
        let channels = (opp.options.channels ?? []).filter { !ChannelName.core.contains($0) }
        return try engine.warnings(about: opp) + opp.condition.leaves.compactMap(warning(about:))
            + channels.compactMap(warning(about:)) + warnings(aboutSetupFor: opp, in: engine)
    }

    private func warnings(aboutSetupFor opp: Opp, in engine: Engine) throws -> [String] {
        var warnings: [String] = []
        if opp.needsTravel, hasFixedLocation {
            warnings.append(
                tr(
                    "This machine's location is fixed, so it never arrives or leaves. That needs geoclue, gpsd or a phone."
                ))
        }
        for topic in Set(opp.condition.leaves.compactMap { $0.field?.topic }).sorted() {
            guard let reading = engine.reading(topic), let periods = reading.foreseen,
                case .array(let given) = reading.line.data?["foreseen"], given.count > periods.count
            else { continue }
            warnings.append(
                tr(
                    "Some of what \"\(topic)\" foresees is left out. Each period needs \"from\" and \"to\", such as 2027-03-01T08:00:00Z."
                ))
        }
        if opp.usesHolidays, !engine.hasHolidayCalendar, try config().optional(.holidays) == nil {
            warnings.append(
                tr("No calendar is marked as holidays, so no day is one. The setting \"holidays\" names them."))
        }
        return warnings
    }

    /// Whether the location is only what a setting says.
    private var hasFixedLocation: Bool {
        if case .fixed = try? config().optional(.location) { true } else { false }
    }

    private func warning(about name: ChannelName) throws -> String? {
        let config = try config()
        let text = name.rawValue
        if let (channel, plugin) = config.plugins.channel(named: text) {
            guard !config.offers(channel, of: plugin) else { return nil }
            return tr("No alert will go by \"\(text)\" until \(channel.neededKey ?? plugin.activatingKeys) is set.")
        }
        guard let meant = text.closest(among: config.plugins.channelNames.map(\.rawValue)) else {
            return tr("There is no channel \"\(text)\", so no alert will go that way.")
        }
        return tr("There is no channel \"\(text)\", so no alert will go that way. Did you mean \"\(meant)\"?")
    }

    /// A reading may have more fields than its manifest lists, so an unknown one is doubted only if it is nearly a known one.
    private func warning(about leaf: Leaf) throws -> String? {
        guard let (topic, name, type) = leaf.field, let plugin = try config().plugins.publisher(of: topic) else {
            return nil
        }
        let fields = plugin.topics.filter { $0.covers(topic) }.flatMap(\.fields)
        guard !fields.contains(where: { $0.name == "FIELD" }) else { return nil }
        guard let declared = fields.first(where: { $0.name == name })?.type else {
            return name.closest(among: fields.map(\.name)).map { meant in
                tr("The plugin \"\(plugin.name)\" lists no field \"\(name)\". Did you mean \"\(meant)\"?")
            }
        }
        guard declared != .any, type != .any, (declared == .time ? .text : declared) != type else { return nil }
        return tr("\(topic).\(name) is of the type \(declared.rawValue), so that condition will stay unknown.")
    }
}
