import Bus
import Linux
import Text

/// A task and its Opp as they were after the last sync. What differs from it has been changed since.
struct TaskLink: Equatable, Payload {
    var address: String
    var list: String
    /// Nil after a write, since a server may store another text than it was given.
    var version: String?
    var text: String
    /// The Opp's WHEN and options. Nil if it has no Opp, as a task that was done before it was first seen.
    var rule: String?
    var completions: [String] = []
    var postponedUntil: Instant?

    init(address: String, list: String, version: String?, text: String) {
        self.address = address
        self.list = list
        self.version = version
        self.text = text
    }

    init(data: JSONObject) throws {
        try self.init(
            address: data.required("address"), list: data.required("list"), version: data.optional("version"),
            text: data.required("text"))
        rule = try data.optional("rule")
        completions = try data.required("completions")
        postponedUntil = try data.optional("postponed_until")
    }

    var data: JSONObject {
        JSONObject([
            "address": address, "list": list, "version": version, "text": text, "rule": rule,
            "completions": completions,
            "postponed_until": postponedUntil,
        ])
    }
}

/// The links of one source, by the keys of their Opps. Without them a sync removes nothing, and keeps what differs in the notes.
struct LinkFile {
    private static let version = 1
    private static let limit = 256 << 20

    let path: String

    func load() throws -> [String: TaskLink] {
        guard Files.exists(path), let stored = try? JSONObject(parsing: Files.bytes(at: path, limit: Self.limit)) else {
            return [:]
        }
        guard stored["version"] == Self.version.json else {
            throw Fault("\(path): \(Fault.newerFormat)")
        }
        let links = (try? stored.required("links", as: JSONObject.self)) ?? [:]
        return Dictionary(
            links.members.compactMap { member in (try? TaskLink(json: member.value)).map { (member.key, $0) } }
        ) { first, _ in first }
    }

    func save(_ links: [String: TaskLink]) throws {
        let members = links.sorted { $0.key < $1.key }.map { JSONObject.Member(key: $0.key, value: $0.value.json) }
        let object = JSONObject(members: members)
        try Files.save(JSONObject(["version": Self.version, "links": object]), at: path)
    }
}
