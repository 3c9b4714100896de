import Bus
import Linux
import Synchronization
import Text
import Zones

/// The user's settings. The environment comes first, then the files `secrets` and `config`, then the defaults.
package struct Config: Sendable {
    package var file: ConfigFile
    package var secrets: ConfigFile
    private(set) var secretsFault: String?
    let paths: Paths
    private let manifests = Manifests()

    /// The manifests are read only if they are asked for, since most processes have no use for them.
    private final class Manifests: Sendable {
        let read = Mutex<Plugins?>(nil)
    }

    package var plugins: Plugins {
        manifests.read.withLock { known in
            let plugins = known ?? Plugins(paths)
            known = plugins
            return plugins
        }
    }

    package init(_ paths: Paths) throws {
        self.paths = paths
        file = try ConfigFile(path: paths.config)
        do {
            secrets = try ConfigFile(path: paths.secrets)
        } catch {
            // A process that is kept from the secrets has no use for them, so it goes on.
            secrets = ConfigFile(path: paths.secrets, text: "")
            secretsFault = "\(error)"
        }
    }

    /// What the user set, and where.
    package func given(_ setting: some AnySetting) -> (text: String, origin: String)? {
        if let text = Environment.value(setting.variable) { return (text, setting.variable) }
        for file in [secrets, file] {
            if let entry = file.entry(setting.key), !entry.value.isEmpty {
                return (entry.value, "\(file.path):\(entry.line): \(setting.key)")
            }
        }
        return nil
    }

    package func optional<Value>(_ setting: Setting<Value>) throws -> Value? {
        guard let (text, origin) = given(setting) else { return try setting.fallback.map(setting.read) }
        do { return try setting.read(text) } catch { throw Fault("\(origin): \(error)") }
    }

    /// For a setting that has a default.
    package func value<Value>(_ setting: Setting<Value>) throws -> Value {
        guard let value = try optional(setting) else { throw Fault(tr("\(setting.key) is not set")) }
        return value
    }

    package func zone() throws -> Zone { try optional(.timezone) ?? .system() }

    package static let calendarPrefix = "calendar."

    /// Each calendar's name, and its path or URL.
    package var calendars: [(name: String, source: String)] {
        var sources: [String: (name: String, source: String)] = [:]
        for entry in file.entries + secrets.entries where entry.key.folded.hasPrefix(Self.calendarPrefix) {
            let name = String(entry.key.dropFirst(Self.calendarPrefix.count))
            if !name.isEmpty, !entry.value.isEmpty { sources[name.folded] = (name, entry.value) }
        }
        return sources.values.sorted { $0.name < $1.name }
    }

    /// A name for a calendar that was given none. Of a URL only the host is used, since the rest may be secret.
    package static func calendarName(for source: String) -> String {
        let parts =
            source.urlScheme == nil
            ? source.lastPathPart.split(separator: ".") : source.urlHost.prefix { $0 != ":" }.split(separator: ".")
        let stem =
            source.urlScheme == nil
            ? parts.first : parts.dropLast().last.flatMap { $0.contains(where: \.isLetter) ? $0 : nil }
        return stem.map { String($0.map { $0.isLetter || $0.isNumber || $0 == "_" ? $0 : "-" }) } ?? "calendar"
    }

}
