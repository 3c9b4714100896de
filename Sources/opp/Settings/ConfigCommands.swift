import Bus
import Daemon
import Text

extension Subcommand {
    static let configList = Subcommand(Usage("opp config list", summary: tr("List the settings"), flags: [.json])) {
        arguments in
        let session = Session(arguments)
        let config = try session.config()
        var table = Table(tr("KEY"), tr("VALUE"), tr("MEANING"))
        for setting in allSettings {
            let (value, isSet) = (shown(setting, in: config), config.given(setting) != nil)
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
            guard !value.isEmpty, !value.contains(where: \.isNewline) else {
                throw Fault(tr("the value must be one line of text"))
            }
            try setting.check(value)
            if let whereabouts = try whereabouts(value, for: setting) {
                _ = try whereabouts.position(among: session.engine().places)
            }
        } catch {
            throw Exit(.wrongUsage, "opp: \(setting.key): \(error)")
        }
        try session.store(value, as: setting.key, isSecret: setting.isSecret)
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
        let setting = try setting(arguments)
        try session.store(nil, as: setting.key, isSecret: setting.isSecret)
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
        guard let setting = allSettings.first(where: { $0.key == key.folded }) else {
            throw Exit(
                .wrongUsage,
                tr("opp: there is no setting \"\(key)\"\(key.hint(among: allSettings.map(\.key)))\nTry \"opp config\".")
            )
        }
        return setting
    }

    private static func whereabouts(_ value: String, for setting: any AnySetting) throws -> Whereabouts? {
        if case .fixed(let whereabouts) = try (setting as? Setting<LocationSource>)?.read(value) { return whereabouts }
        return try (setting as? Setting<Whereabouts>)?.read(value)
    }
}

extension Session {
    /// Puts a value in the file where it belongs and takes it out of the other. Nil removes it from both.
    func store(_ value: String?, as key: String, isSecret: Bool) throws {
        let lock = try FileLock(at: paths.config + ".lock", patience: .seconds(10))
        guard lock != nil else { throw Fault(tr("another program is changing \(paths.config)")) }
        defer { withExtendedLifetime(lock) {} }
        let (home, other) = isSecret ? (paths.secrets, paths.config) : (paths.config, paths.secrets)
        for (path, value) in [(home, value), (other, nil)] {
            var file = try ConfigFile(path: path)
            guard value != nil || file.entry(key) != nil else { continue }
            file.set(key, to: value)
            try file.save()
        }
        announceSettings()
    }
}
