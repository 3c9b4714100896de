import Bus
import Linux
import Opps
import Settings
import Store
import Text

/// A setting or a calendar as it was before the user changed it. The engine knows nothing of these, so they are kept in a
/// file of their own.
private struct FormerSetting: Payload {
    static let mostKept = 20

    let key: String
    /// A secret is never kept.
    var value: String?
    let wasSecret: Bool
    /// The id of the engine's latest change at the time, which puts the two kinds in one order.
    let after: String?

    init(key: String, value: String?, wasSecret: Bool, after: String?) {
        self.key = key
        self.value = value
        self.wasSecret = wasSecret
        self.after = after
    }

    init(data: JSONObject) throws {
        try self.init(
            key: data.required("key"), value: data.optional("value"), wasSecret: data.required("secret"),
            after: data.optional("after"))
    }

    var data: JSONObject { JSONObject(["key": key, "value": value, "secret": wasSecret, "after": after]) }
}

extension Session {
    private var formerSettingsPath: String { paths.dataFolder + "/former-settings.json" }

    /// Stores a value at the user's word, so that `undo` can take it back.
    package func change(_ key: String, to value: String?, isSecret: Bool) throws {
        let old = try ConfigFile(path: paths.config).entry(key)?.value
        let secret = try ConfigFile(path: paths.secrets).entry(key)?.value
        try store(value, as: key, isSecret: isSecret)
        guard value != secret ?? old else { return }
        // The setting is changed even where the database is damaged, since that change may be what mends things.
        let latest = try? LedgerReader(at: paths.database).lastChange()
        let wasSecret = secret != nil || (isSecret && old != nil)
        let former = FormerSetting(key: key, value: wasSecret ? nil : old, wasSecret: wasSecret, after: latest?.id)
        try keep(formerSettings().suffix(FormerSetting.mostKept - 1) + [former])
    }

    /// Takes back the last change of any kind. Returns what to tell the user, and a script.
    package func undo() throws -> (text: String, data: JSONObject) {
        let change = try LedgerReader(at: paths.database).lastChange()
        let settings = try formerSettings()
        if let former = settings.last, change == nil || former.after == change?.id {
            try keep(settings.dropLast())
            guard !former.wasSecret else {
                throw Fault(tr("the last change was to \(former.key), whose former value was secret and is not kept"))
            }
            try store(former.value, as: former.key, isSecret: false)
            return (tr("Undone: changing \(former.key)."), JSONObject(["undone": "setting", "names": [former.key]]))
        }
        guard let change else { throw Fault(tr("there is nothing to undo")) }
        try send(.edit(.undo(change)))
        return (change.undoneWords, JSONObject(["undone": change.verb, "names": change.names, "count": change.count]))
    }

    private func formerSettings() throws -> [FormerSetting] {
        let text = try Files.textIfPresent(at: formerSettingsPath, limit: 16 << 20)
        return (try? text.map { try [FormerSetting](json: JSON(parsing: $0)) }) ?? []
    }

    private func keep(_ settings: [FormerSetting]) throws {
        try Files.save(settings, at: formerSettingsPath)
    }
}
