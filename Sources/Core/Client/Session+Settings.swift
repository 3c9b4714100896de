import Bus
import Linux
import Opps
import Settings
import Text

extension Session {
    /// Throws, and changes nothing, if the setting cannot have this value.
    package func check(_ value: String, for setting: any AnySetting) throws {
        guard !value.isEmpty, !value.contains(where: \.isNewline) else {
            throw Fault(tr("the value must be one line of text"))
        }
        try setting.check(value)
        var whereabouts = try (setting as? Setting<Whereabouts>)?.read(value)
        if case .fixed(let fixed) = try (setting as? Setting<LocationSource>)?.read(value) { whereabouts = fixed }
        _ = try whereabouts?.position(among: places())
    }

    /// Puts a value in the file where it belongs and takes it out of the other. Nil removes it from both.
    package func store(_ value: String?, as key: String, isSecret: Bool) throws {
        let lock = try FileLock.hold(toChange: paths.config)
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

    /// Where the user is, from a fix that is taken now if the receiver rests.
    package func presentFix() throws -> (fix: Fix, age: Span)? {
        try freshen([Topic.location], patience: config().value(.gpsdSilence).duration)
        let onBus = (try? Connection(path: bus).sync(topics: [Topic.location]))?.first.flatMap { try? Reading($0) }
        guard let reading = try onBus ?? engine().reading(Topic.location), reading.isFresh(at: now),
            case .location(let fix) = reading.content
        else { return nil }
        return (fix, max(now - reading.time.instant, .zero))
    }
}
