import Bus
import Client
import Settings
import Text
import WebAccess

extension Routes {
    func settings() throws -> JSONObject {
        let config = try session.config()
        var values: JSONObject = [:]
        for setting in config.allSettings {
            let given = config.given(setting)
            values[setting.key] =
                JSONObject([
                    "value": setting.isSecret ? nil : given?.text ?? setting.fallback, "is_set": given != nil,
                    "fixed_by": given?.origin == setting.variable ? setting.variable : nil,
                ]).json
        }
        let health = try session.health().map {
            $0.data
                + JSONObject([
                    "state_text": $0.status?.state.word, "age": $0.ageText, "text": $0.detail.withoutTerminalAdvice,
                ])
        }
        return try JSONObject([
            "values": values, "named": config.namedKeys, "calendars": session.calendars().map(\.data),
            "health": health,
            "problems": config.problems.compactMap(\.withoutTerminalAdvice),
            "channels": usableChannels().map { [$0.name, $0.title] }, "snooze_s": try? config.value(.snooze),
            "plugin_fields": config.pluginFields, "plugin_adders": config.pluginAdders,
            "languages": Catalogue.languages, "places": session.places().map(\.name),
        ])
    }

    /// An empty value returns it to its default.
    func set(_ key: String, to text: String) throws -> JSONObject {
        guard let setting = try session.config().setting(withKey: key) else { throw key.json.isNot("a setting") }
        guard !setting.key.hasSuffix(".command"), !setting.key.hasSuffix("-command") else {
            throw Fault(tr("For safety, a program to run cannot be chosen here."))
        }
        let value = text.trimmed
        if !value.isEmpty { try session.check(value, for: setting) }
        if key == Setting.channels.key, !value.isEmpty { try requireSetUp(Setting.channels.read(value)) }
        try session.change(key, to: value.isEmpty ? nil : value, isSecret: setting.isSecret)
        return [:]
    }

    /// The ways in which an alert can reach the user now, each with its name in the app.
    func usableChannels() throws -> [(name: String, title: String)] {
        let config = try session.config()
        let hasDevice = try Devices(session.paths).all.contains { $0.subscription != nil }
        let plugins = config.plugins.channels.filter { channel, plugin in
            plugin.isInstalled && config.offers(channel, of: plugin) && (channel.name != "push" || hasDevice)
        }
        var channels = [(name: "desktop", title: tr("Desktop"))] + plugins.map { ($0.channel.name, $0.channel.title) }
        if config.given(Setting.ntfy) != nil { channels.append(("ntfy", "ntfy")) }
        if config.given(Setting.command) != nil { channels.append(("command", tr("My program"))) }
        return channels
    }

    private func requireSetUp(_ channels: [ChannelName]) throws {
        let allowed = try usableChannels().map(\.name) + session.config().value(.channels).map(\.rawValue)
        guard channels.allSatisfy({ $0.isRecord || allowed.contains($0.rawValue) }) else {
            throw Fault(tr("Set that way up first, or your alerts would go nowhere."))
        }
    }

    func removeCalendar(_ name: String) throws -> JSONObject {
        _ = try session.removeCalendar(name)
        return [:]
    }

    func addCalendar(_ form: JSONObject) throws -> JSONObject {
        var name = try form.required("name", as: String.self).trimmed
        var source = try form.required("source", as: String.self).trimmed
        if name.isEmpty { name = Config.calendarName(for: source) }
        try CalendarEntry.check(name: name)
        try session.requireNoCalendar(named: name)
        if let user = try form.optional("user", as: String.self)?.trimmed, !user.isEmpty {
            source = try CalendarEntry.calDAV(at: source, user: user) { try form.required("password") }
        }
        _ = try session.setCalendar(name, source: CalendarEntry.checked(source: source))
        return [:]
    }
}
