import Bus
import Client
import Commands
import Daemon
import Linux
import Settings
import Text

extension Subcommand {
    static let configList = Subcommand(Usage("opp config list", summary: tr("List the settings"), flags: [.json])) {
        arguments in
        let session = Session(arguments)
        let config = try session.config()
        var table = Table(tr("KEY"), tr("VALUE"), tr("MEANING"))
        for setting in config.allSettings {
            let value = shown(setting, in: config)
            let isSet = config.given(setting) != nil
            table.add(
                [.init(setting.key), .init(value ?? "-", isSet ? .plain : .dim), .init(setting.help)],
                JSONObject(["key": setting.key, "value": value?.json ?? .null, "is_default": !isSet]))
        }
        try table.print(in: session, ifEmpty: "")
        if !session.wantsJSON { try Console.write(Style.dim(tr("They are kept in \(session.paths.config).")) + "\n") }
        for problem in config.problems { Console.log(problem) }
        if !config.problems.isEmpty { throw Exit(.failed) }
    }

    static let configGet = Subcommand(
        Usage("opp config get", operands: "KEY", summary: tr("Print a setting"), flags: [.json])
    ) { arguments in
        let session = Session(arguments)
        let setting = try setting(arguments)
        let value = try shown(setting, in: session.config())
        try session.report(value ?? "", JSONObject(["key": setting.key, "value": value?.json ?? .null]))
    }

    static let configSet = Subcommand(
        Usage(
            "opp config set", operands: "KEY [VALUE]", summary: tr("Change a setting, with effect at once"),
            flags: [.json],
            details: tr("Without VALUE it is read from standard input, which keeps a key out of your shell's history."),
            examples: ["opp config set location home", "opp config set units imperial", "opp config set weather.key"])
    ) { arguments in
        let session = Session(arguments)
        let setting = try setting(arguments)
        let value = try (arguments.operand(1) ?? (setting.isSecret ? Prompt.secret : Prompt.line)(setting.key)).trimmed
        do {
            try session.check(value, for: setting)
        } catch {
            throw Exit(.wrongUsage, "opp: \(setting.key): \(error)")
        }
        try session.change(setting.key, to: value, isSecret: setting.isSecret)
        let text = setting.isSecret ? hidden : value
        try session.report("\(setting.key) = \(text)", JSONObject(["key": setting.key, "value": text]))
        if Environment.value(setting.variable) != nil {
            Console.log(tr("\(setting.variable) is set, and overrides this"))
        }
    }

    static let configUnset = Subcommand(
        Usage("opp config unset", operands: "KEY", summary: tr("Return a setting to its default"), flags: [.json])
    ) { arguments in
        let session = Session(arguments)
        let key = arguments.operands[0]
        let config = try session.config()
        // What a plugin that has been removed has left behind is no setting any more.
        if config.setting(withKey: key) == nil, (config.file.entry(key) ?? config.secrets.entry(key)) != nil {
            try session.store(nil, as: key, isSecret: false)
            return try session.report("\(key) \(tr("is not set"))", JSONObject(["key": key, "value": JSON.null]))
        }
        let setting = try setting(arguments)
        try session.change(setting.key, to: nil, isSecret: setting.isSecret)
        try session.report(
            "\(setting.key) \(setting.fallback.map { tr("= \($0), its default") } ?? tr("is not set"))",
            JSONObject(["key": setting.key, "value": setting.fallback?.json ?? .null]))
    }

    private static let hidden = tr("(hidden)")

    private static func shown(_ setting: any AnySetting, in config: Config) -> String? {
        config.given(setting).map { setting.isSecret ? hidden : $0.text } ?? setting.fallback
    }

    private static func setting(_ arguments: Arguments) throws -> any AnySetting {
        let key = arguments.operands[0]
        let config = try Session(arguments).config()
        guard let setting = config.setting(withKey: key) else {
            for problem in config.plugins.problems { Console.log(problem) }
            throw Exit(
                .wrongUsage,
                tr(
                    "opp: there is no setting \"\(key)\"\(key.hint(among: config.fixedSettings.map(\.key)))\nTry \"opp config\"."
                )
            )
        }
        return setting
    }

}
