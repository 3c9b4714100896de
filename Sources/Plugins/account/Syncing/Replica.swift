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
    var push: Push?

    init() {}

    /// Each is kept under the stamp that the database got with it, so the two cannot get out of step.
    init?(stamp: String?, in folder: String) throws {
        guard let stamp, let text = try Files.textIfPresent(at: Self.path(stamp, folder), limit: 1 << 30),
            let data = try? JSONObject(json: JSON(parsing: text))
        else { return nil }
        guard try data.required("version", as: Int.self) <= Self.version else {
            throw Fault("\(folder) is from a newer Opportunity")
        }
        account = try data.required("account")
        revision = try data.required("revision")
        tag = try data.optional("tag")
        push = try data.optional("push")
        server = try data.required("server", as: Changes.self).applied(to: [:])
        wanted = try data.required("wanted", as: Changes.self).applied(to: server)
        seen = try data.required("seen", as: Changes.self).applied(to: server)
    }

    func save(stamp: String, in folder: String) throws {
        let data = JSONObject([
            "version": Self.version, "account": account, "revision": revision, "tag": tag, "push": push,
            "server": Changes(from: [:], to: server), "wanted": Changes(from: server, to: wanted),
            "seen": Changes(from: server, to: seen),
        ])
        try Files.replace(Self.path(stamp, folder), with: data.json.description)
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
