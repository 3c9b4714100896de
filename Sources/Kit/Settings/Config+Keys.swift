import Bus
import Text

/// Which settings there are: the core's, and those that manifests declare.
extension Config {
    private var declared: [DeclaredSetting] { plugins.all.flatMap(\.settings) }

    /// The settings that have one key. Where two claim a key, the core's or the first counts.
    package var fixedSettings: [any AnySetting] {
        var keys: Set<String> = []
        return (coreSettings + declared.filter { !$0.isNamed }).filter { keys.insert($0.key).inserted }
    }

    /// The settings that are set and have a name of the user's in their keys.
    package var namedSettings: [DeclaredSetting] {
        let fixed = Set(fixedSettings.map(\.key))
        let patterns = declared.filter(\.isNamed)
        let keys = Set((file.entries + secrets.entries).filter { !$0.value.isEmpty }.map(\.key))
        return keys.sorted().filter { !fixed.contains($0.folded) }.compactMap { key in
            patterns.lazy.compactMap { $0.matching(key) }.first
        }
    }

    /// All that `opp config` lists.
    package var allSettings: [any AnySetting] { fixedSettings + namedSettings }

    package func setting(withKey key: String) -> (any AnySetting)? {
        if let core = coreSettings.first(where: { $0.key == key.folded }) { return core }
        let matches = declared.compactMap { $0.matching(key) }
        return matches.first { !$0.isNamed } ?? matches.first
    }

    /// The named settings under a prefix, by the rest of their keys. What `read` throws is told with where the value is.
    package func values<Value>(under prefix: String, _ read: (String) throws -> Value) throws -> [(
        name: String, value: Value
    )] {
        try namedSettings.filter { $0.key.hasPrefix(prefix) }.compactMap { setting in
            guard let (text, origin) = given(setting) else { return nil }
            do {
                try setting.checkType(of: text)
                return try (String(setting.key.dropFirst(prefix.count)), read(text))
            } catch {
                throw Fault("\(origin): \(error)")
            }
        }
    }

    /// What is wrong in the files and the manifests, a line each. No value of a secret is in them.
    package var problems: [String] {
        let values = allSettings.compactMap { setting -> String? in
            guard let (text, origin) = given(setting) else { return nil }
            do { try setting.check(text) } catch { return "\(origin): \(error)" }
            return nil
        }
        return [secretsFault].compactMap { $0 } + plugins.problems + [file, secrets].flatMap(problems) + values
    }

    private func problems(in file: ConfigFile) -> [String] {
        let keys = fixedSettings.map(\.key)
        let unknown = file.entries.filter {
            setting(withKey: $0.key) == nil && !$0.key.folded.hasPrefix(Self.calendarPrefix)
        }
        return file.strayLines.map { tr("\(file.path):\($0): expected KEY = VALUE") }
            + unknown.map {
                tr("\(file.path):\($0.line): there is no setting \"\($0.key)\"\($0.key.hint(among: keys))")
            }
    }
}
