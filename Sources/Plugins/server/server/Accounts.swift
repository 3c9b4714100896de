import Bus
import Crypto
import SQLite
import Text

struct Account {
    let id: Int
    let passwordHash: String?
    let data: JSONObject
}

/// Who is asking.
struct Caller {
    let account: Int
    let device: String
}

/// Accounts and their devices, in the database.
struct Accounts {
    private static let deviceLimit = 100

    private let database: Database
    private var now: Database.Value { .integer(Timestamp.now.unixSeconds) }

    init(database: Database) throws {
        self.database = database
        try database.script("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA cache_size = -65536")
        try database.rememberShutOuts()
    }

    static func checked(email: String) throws -> String {
        guard email.trimmed.isMailAddress else { throw email.json.isNot("a mail address") }
        return email.trimmed.lowercased()
    }

    func find(email: String) throws -> Account? { try find(where: "email", .text(email.trimmed.lowercased())) }
    func find(identity: String) throws -> Account? { try find(where: "identity", .text(identity)) }

    func account(_ id: Int) throws -> Account {
        guard let account = try find(where: "id", .integer(id)) else { throw Refusal.signIn }
        return account
    }

    private func find(where column: String, _ value: Database.Value) throws -> Account? {
        try database.first(
            "SELECT id, password, public_id, name, email, identity, created FROM accounts WHERE \(column) = ?", value
        ) {
            Account(
                id: $0.integer(0), passwordHash: $0.optionalText(1),
                data: JSONObject([
                    "id": $0.text(2), "name": $0.text(3), "email": $0.optionalText(4),
                    "provider": $0.optionalText(5).map { String($0.prefix { $0 != " " }) },
                    "created_at": Instant(seconds: $0.integer(6)),
                ]))
        }
    }

    func create(name: String, email: String?, passwordHash: String?, identity: String?) throws -> Int {
        try requireUnused(email)
        try database.run(
            "INSERT INTO accounts (public_id, name, email, password, identity, created) VALUES (?, ?, ?, ?, ?, ?)",
            .text(Line.newID()), .text(name), .init(email), .init(passwordHash), .init(identity), now)
        return database.lastRow
    }

    func change(_ id: Int, name: String?, email: String?) throws {
        try requireUnused(email, by: id)
        try database.run(
            "UPDATE accounts SET name = coalesce(?, name), email = coalesce(?, email) WHERE id = ?", .init(name),
            .init(email), .integer(id))
    }

    /// Whoever knew the old one is signed out.
    func setPassword(of id: Int, toHash hash: String, keeping device: String?) throws {
        try database.transaction(writing: true) {
            try database.run("UPDATE accounts SET password = ? WHERE id = ?", .text(hash), .integer(id))
            try database.run("DELETE FROM devices WHERE account = ? AND id IS NOT ?", .integer(id), .init(device))
        }
    }

    func delete(_ id: Int) throws { try database.run("DELETE FROM accounts WHERE id = ?", .integer(id)) }

    /// Returns the token, of which only a hash is kept.
    func addDevice(named name: String, to id: Int) throws -> String {
        let token = Crypto.randomText()
        try database.transaction(writing: true) {
            try database.run(
                "DELETE FROM devices WHERE id IN (SELECT id FROM devices WHERE account = ? ORDER BY seen DESC LIMIT -1 OFFSET ?)",
                .integer(id), .integer(Self.deviceLimit - 1))
            try database.run(
                "INSERT INTO devices VALUES (?, ?, ?, ?, ?, ?)", .text(String(Line.newID().suffix(12))), .integer(id),
                .text(Crypto.hash(token)), .text(name), now, now)
        }
        return token
    }

    func caller(with authorization: String?, life: Span) throws -> Caller {
        let time = Timestamp.now.unixSeconds
        guard let authorization, authorization.lowercased().hasPrefix("bearer "),
            let (caller, seen) = try database.first(
                "SELECT account, id, seen FROM devices WHERE token_hash = ?",
                .text(Crypto.hash(authorization.dropFirst(7).trimmed)),
                read: {
                    (Caller(account: $0.integer(0), device: $0.text(1)), $0.integer(2))
                }), time - seen <= life.seconds
        else { throw Refusal.signIn }
        if time - seen > min(3600, life.seconds / 10) {
            try database.run("UPDATE devices SET seen = ? WHERE id = ?", now, .text(caller.device))
        }
        return caller
    }

    func devices(of caller: Caller) throws -> [JSONObject] {
        try database.query(
            "SELECT id, name, created, seen FROM devices WHERE account = ? ORDER BY rowid", [.integer(caller.account)]
        ) {
            JSONObject([
                "id": $0.text(0), "name": $0.text(1), "created_at": Instant(seconds: $0.integer(2)),
                "seen_at": Instant(seconds: $0.integer(3)), "is_this": $0.text(0) == caller.device,
            ])
        }
    }

    func revoke(device: String, of id: Int) throws {
        let gone = try database.query(
            "DELETE FROM devices WHERE account = ? AND id = ? RETURNING 1", [.integer(id), .text(device)]
        ) { _ in true }
        guard !gone.isEmpty else { throw Refusal(404, "you have no such device") }
    }

    private func requireUnused(_ email: String?, by id: Int? = nil) throws {
        if let other = try email.flatMap({ try find(email: $0) }), other.id != id {
            throw Refusal(409, "that address cannot be used; if it is yours, sign in")
        }
    }
}
