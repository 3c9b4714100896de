import Bus
import Linux
import Opps
import Text

/// What a device knows after a round of sync.
struct Replica {
    /// Changes that were sent, and may or may not have arrived.
    struct Push: Payload {
        let id: String
        let changes: Changes

        init(_ changes: Changes) {
            id = Line.newID()
            self.changes = changes
        }
        init(data: JSONObject) throws {
            id = try data.required("push")
            changes = try data.required("items")
        }
        var data: JSONObject { JSONObject(["push": id, "items": changes]) }
    }

    private static let version = 1

    /// The account's id.
    var account = ""
    /// The server's items at `revision`, which the push `tag` made.
    var server: Items = [:]
    var revision = 0
    var tag: String?
    /// What the server should have.
    var wanted: Items = [:]
    /// What the device had. It differs from `wanted` in whatever this version cannot hold.
    var seen: Items = [:]
    /// All that were sent on top of `revision`, oldest first. Any one of them may yet arrive, however late.
    var pushes: [Push] = []
    var versions = Versions()
    /// The keys that the server has as deleted.
    var graves: Set<String> = []

    init() {}

    /// Takes in changes as the server has them, and returns them without their versions.
    @discardableResult
    mutating func take(_ changes: Changes) -> Changes {
        let plain = versions.take(from: changes)
        server = plain.applied(to: server)
        for (key, value) in plain.list {
            if value == nil { graves.insert(key) } else { graves.remove(key) }
        }
        return plain
    }

    /// The server has gone back to a backup, so nothing that is known of it holds.
    mutating func forgetServer() {
        server = [:]
        revision = 0
        pushes = []
        versions = Versions()
        graves = []
    }

    /// Each is kept under the stamp that the database got with it, so the two cannot get out of step.
    init?(stamp: String?, in folder: String) throws {
        guard let stamp, let text = try Files.textIfPresent(at: Self.path(stamp, folder), limit: 1 << 30),
            let data = try? JSONObject(json: JSON(parsing: text))
        else { return nil }
        guard try data.required("version", as: Int.self) <= Self.version else {
            throw Fault("\(folder): \(Fault.newerFormat)")
        }
        account = try data.required("account")
        revision = try data.required("revision")
        tag = try data.optional("tag")
        pushes = try (data.optional("earlier_pushes") ?? []) + [data.optional("push", as: Push.self)].compactMap(\.self)
        versions = try data.optional("versions") ?? Versions()
        graves = try Set(data.optional("graves", as: [String].self) ?? [])
        // A release that knows no versions keeps them in the items, as it does any field that it does not know.
        var known = versions
        func items(_ name: String, over base: Items) throws -> Items {
            var changes: Changes = try data.required(name)
            if data["versions"] == nil {
                changes = name == "server" ? known.take(from: changes) : changes.withoutVersions
            }
            return changes.applied(to: base)
        }
        server = try items("server", over: [:])
        wanted = try items("wanted", over: server)
        seen = try items("seen", over: server)
        versions = known
    }

    func save(stamp: String, in folder: String) throws {
        let data = JSONObject([
            "version": Self.version, "account": account, "revision": revision, "tag": tag, "push": pushes.last,
            "earlier_pushes": Array(pushes.dropLast()), "versions": versions, "graves": graves.sorted(),
            "server": Changes(from: [:], to: server), "wanted": Changes(from: server, to: wanted),
            "seen": Changes(from: server, to: seen),
        ])
        try Files.save(data, at: Self.path(stamp, folder))
    }

    static func removeAll(but stamp: String, in folder: String) throws {
        for name in try Files.names(in: folder)
        where name.hasPrefix("replica-") && "\(folder)/\(name)" != path(stamp, folder) {
            Files.remove("\(folder)/\(name)")
        }
    }

    private static func path(_ stamp: String, _ folder: String) -> String {
        "\(folder)/replica-\(stamp.fingerprint).json"
    }
}
