import Bus
import SQLite

/// Each account's items. The server does not look into them: it only puts the pushes in one order.
struct Vault {
    struct Entry: Payload {
        let key: String
        /// Nil for one that was deleted, which is remembered for good.
        let value: JSONObject?

        init(key: String, value: JSONObject?) {
            self.key = key
            self.value = value
        }

        init(data: JSONObject) throws {
            guard data["value"] != nil else { throw Fault("\"value\" is missing") }
            try self.init(key: data.text("key", upTo: 1000), value: data.optional("value"))
        }

        var data: JSONObject { JSONObject(["key": key, "value": value?.json ?? .null]) }
    }

    private static let quota = 64 << 20
    private static let pageBytes = 1 << 20
    /// What a row costs besides its text.
    private static let overhead = 100

    let database: Database

    func revision(of account: Int) throws -> Int {
        try database.first("SELECT revision FROM accounts WHERE id = ?", .integer(account)) { $0.integer(0) } ?? 0
    }

    /// What has changed after a revision, a page at a time.
    func pull(_ account: Int, since: Int) throws -> JSONObject {
        var entries = [Entry]()
        var bytes = 0
        var last = since
        _ = try database.query(
            "SELECT key, value, revision FROM items WHERE account = ? AND revision > ? ORDER BY revision LIMIT 2000",
            [.integer(account), .integer(since)]
        ) { row in
            guard bytes < Self.pageBytes else { return }
            bytes = bytes + row.text(0).utf8.count + row.text(1).utf8.count
            last = row.integer(2)
            try entries.append(entry(row))
        }
        let latest = try revision(of: account)
        return try JSONObject([
            "items": entries, "revision": min(last, latest), "more": last < latest,
            "push": push(of: account, past: latest - 1),
            "since_push": since == 0 ? nil : push(of: account, past: since - 1),
            "next_push": push(of: account, past: since),
        ])
    }

    /// Only from a device that has seen all that there is. Returns the new revision. It runs in a `GroupCommit`, which
    /// makes it all or nothing.
    func push(_ entries: [Entry], id: String, base: Int, to account: Int) throws -> Int {
        guard try revision(of: account) == base else {
            throw Refusal(409, "another device was first; pull, merge and push again")
        }
        guard !entries.isEmpty else { return base }
        var growth = Self.overhead
        for (revision, entry) in zip((base + 1)..., entries) {
            let text = entry.value?.json.description
            let old = try database.first(
                "SELECT length(CAST(value AS BLOB)) FROM items WHERE account = ? AND key = ?", .integer(account),
                .text(entry.key)
            ) { $0.integer(0) }
            growth += (text?.utf8.count ?? 0) - (old ?? -(entry.key.utf8.count + Self.overhead))
            try database.run(
                "REPLACE INTO items VALUES (?, ?, ?, ?)", .integer(account), .text(entry.key), .integer(revision),
                .init(text))
        }
        let latest = base + entries.count
        try database.run("INSERT INTO pushes VALUES (?, ?, ?)", .integer(account), .integer(latest), .text(id))
        let bytes = try database.first(
            "UPDATE accounts SET revision = ?, bytes = bytes + ? WHERE id = ? RETURNING bytes", .integer(latest),
            .integer(growth), .integer(account)
        ) { $0.integer(0) }
        guard growth <= 0 || (bytes ?? 0) <= Self.quota else {
            throw Refusal(413, "an account may hold \(Self.quota >> 20) MiB")
        }
        return latest
    }

    func all(of account: Int) throws -> [Entry] {
        try database.query(
            "SELECT key, value FROM items WHERE account = ? AND value IS NOT NULL ORDER BY key", [.integer(account)],
            entry)
    }

    private func entry(_ row: Database.Row) throws -> Entry {
        try Entry(key: row.text(0), value: row.optionalText(1).map { try JSONObject(json: JSON(parsing: $0)) })
    }

    private func push(of account: Int, past revision: Int) throws -> String? {
        try database.first(
            "SELECT id FROM pushes WHERE account = ? AND revision > ? ORDER BY revision LIMIT 1", .integer(account),
            .integer(revision)
        ) { $0.text(0) }
    }
}
