import Bus
import Client
import Settings
import Text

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
            $0.data + JSONObject(["state_text": $0.status?.state.word, "age": $0.ageText, "text": $0.detail])
        }
        return try JSONObject([
            "values": values, "named": config.namedKeys, "calendars": session.calendars().map(\.data),
            "health": health,
            "problems": config.problems,
            "plugin_fields": config.pluginFields, "plugin_adders": config.pluginAdders,
            "languages": Catalogue.languages, "places": session.engine().places.map(\.name),
        ])
    }

    /// An empty value returns it to its default.
    func set(_ key: String, to text: String) throws {
        guard let setting = try session.config().setting(withKey: key) else { throw key.json.isNot("a setting") }
        guard setting.key != Setting.command.key else {
            throw Fault(tr("a program to run can be set only with \"opp config\""))
        }
        let value = text.trimmed
        if !value.isEmpty { try session.check(value, for: setting) }
        try session.change(key, to: value.isEmpty ? nil : value, isSecret: setting.isSecret)
    }

    func addCalendar(_ form: JSONObject) throws {
        var name = try form.required("name", as: String.self).trimmed
        var source = try form.required("source", as: String.self).trimmed
        if name.isEmpty { name = Config.calendarName(for: source) }
        try CalendarEntry.check(name: name)
        try session.requireNoCalendar(named: name)
        if let user = try form.optional("user", as: String.self)?.trimmed, !user.isEmpty {
            source = try CalendarEntry.calDAV(at: source, user: user) { try form.required("password") }
        }
        _ = try session.setCalendar(name, source: CalendarEntry.checked(source: source))
    }
}
