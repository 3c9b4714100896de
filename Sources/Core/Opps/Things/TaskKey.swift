import Text

/// The keys of Opps that come from another program. A task has the same key on every device and at every import.
package enum TaskKey {
    private static let prefix = "task-"
    /// The UID that an Opp is given in another program leads back to its own key.
    private static let ownUIDPrefix = "opportunity-"

    package static func key(forUID uid: String) -> String {
        let own = uid.hasPrefix(ownUIDPrefix) ? String(uid.dropFirst(ownUIDPrefix.count)).percentDecoded : ""
        return own.isEmpty ? prefix + uid.fingerprint : own
    }

    package static func uid(forKey key: String) -> String { ownUIDPrefix + key.percentEncoded }

    package static func isForeign(_ key: String) -> Bool { key.hasPrefix(prefix) }
}
