import Text

/// A way of reaching the user. Plugins add their own, so any plain name is one.
package struct ChannelName: Sendable, Hashable, Comparable, RawRepresentable, JSONValue {
    package static let journal = Self(core: "journal")
    package static let desktop = Self(core: "desktop")
    package static let stdout = Self(core: "stdout")
    package static let ntfy = Self(core: "ntfy")
    package static let command = Self(core: "command")
    /// The channels that the notifier has itself.
    package static let core = [journal, desktop, stdout, ntfy, command]

    package let rawValue: String

    private init(core name: String) { rawValue = name }

    package init?(rawValue: String) {
        guard rawValue.isPlainName else { return nil }
        self.rawValue = rawValue
    }

    package init(json: JSON) throws {
        guard let name = try Self(rawValue: String(json: json)) else { throw json.isNot(tr("a channel")) }
        self = name
    }

    package var json: JSON { .string(rawValue) }

    /// The core's come first, in their own order.
    package static func < (left: Self, right: Self) -> Bool {
        (core.firstIndex(of: left) ?? .max, left.rawValue) < (core.firstIndex(of: right) ?? .max, right.rawValue)
    }

    /// It keeps a record of all alerts, whichever channels an Opp has chosen.
    package var isRecord: Bool { self == .journal || self == .stdout }

    /// It gets the user's attention, so an alert that has been withdrawn does not belong on it.
    package var isOnShow: Bool { !isRecord && self != .command }
}
