import Bus
import Crypto
import SQLite
import Sharing
import Text

/// Who is whose friend, and the latest of what they share. What nobody may see is not kept.
struct Friendships {
    private static let limit = 200
    private static let invitationLife = Span.days(14)
    /// A position is soon wrong. A calendar stays right while its owner's machine is off.
    private static let lives: KeyValuePairs<String, Span> = [
        "location": Presence.positionLife, "opps": .hours(1), "calendar": .days(3),
    ]

    let database: Database
    private var now: Int { Timestamp.now.unixSeconds }

    /// The code is all that the friend needs, so nobody can find out who has an account by inviting them.
    func invite(_ name: String, by account: Int) throws -> String {
        let code = Line.newID() + Line.newID().suffix(8)
        try requireRoom(for: name, of: account)
        try database.run(
            "REPLACE INTO invitations VALUES (?, ?, ?, ?)", .integer(account), .text(name), .text(Crypto.hash(code)),
            .integer(now + Self.invitationLife.seconds))
        return code
    }

    func accept(_ code: String, from name: String, by account: Int) throws {
        try database.transaction(writing: true) {
            guard
                let (inviter, given) = try database.first(
                    "DELETE FROM invitations WHERE code_hash = ? AND until > ? RETURNING account, name",
                    .text(Crypto.hash(code.trimmed.lowercased())), .integer(now), read: { ($0.integer(0), $0.text(1)) })
            else { throw Refusal(404, "that invitation is wrong, used or too old") }
            guard inviter != account, try !ids(ofFriendsOf: account).contains(inviter) else {
                throw Refusal(409, "that invitation is your own, or a friend's")
            }
            try requireRoom(for: name, of: account)
            try database.run("DELETE FROM invitations WHERE account = ? AND name = ?", .integer(account), .text(name))
            for (owner, friend, name) in [(inviter, account, given), (account, inviter, name)] {
                try database.run(
                    "INSERT INTO friends VALUES (?, ?, ?, ?, ?, 0)", .integer(owner), .integer(friend), .text(name),
                    .text(Share().json.description), .text(Line.newID()))
            }
        }
    }

    /// It also takes back an invitation.
    func remove(_ name: String, of account: Int) throws {
        try database.transaction(writing: true) {
            guard
                try database.first(
                    "DELETE FROM invitations WHERE account = ? AND name = ? RETURNING 1", .integer(account),
                    .text(name), read: { _ in }) == nil
            else { return }
            let friend = try id(of: name, to: account)
            try database.run(
                "DELETE FROM friends WHERE (account = ?1 AND friend = ?2) OR (account = ?2 AND friend = ?1)",
                .integer(account), .integer(friend))
            for id in [account, friend] { try trim(id) }
        }
    }

    /// Its version goes by the clock where it can, so that a change after a restore is still the latest.
    func set(_ share: Share, with name: String, of account: Int, after version: Int) throws {
        try database.transaction(writing: true) {
            try database.run(
                "UPDATE friends SET share = ?, version = max(version + 1, ?) WHERE account = ? AND friend = ?",
                .text(share.json.description), .integer(max(now, version + 1)),
                .integer(account), .integer(id(of: name, to: account)))
            try trim(account)
        }
    }

    /// A part that is left out stays, since another device may be the one that knows it. A position lasts from when it
    /// was taken, and does not replace a newer one.
    func show(_ presence: Presence, positionAge: Span, of account: Int) throws {
        try database.transaction(writing: true) {
            var allowed = try presence.limited(to: allShares(of: account))
            if presence.opps != nil { allowed.opps = allowed.opps ?? [] }
            let parts = allowed.data
            for (part, life) in Self.lives {
                guard let value = parts[part] else { continue }
                let age = part == "location" ? positionAge : .zero
                try database.run(
                    """
                    INSERT INTO presence VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET value = ?3, until = ?4
                    WHERE until <= ?4 + 60 OR until > ?5
                    """, .integer(account), .text(part), .text(value.description),
                    .integer(now + life.seconds - age.seconds), .integer(now + life.seconds))
            }
        }
    }

    func friends(of account: Int) throws -> [Friend] {
        let sql =
            "SELECT mine.name, mine.share, theirs.share, mine.friend, mine.id, mine.version FROM friends mine JOIN friends theirs ON theirs.account = mine.friend AND theirs.friend = mine.account WHERE mine.account = ? ORDER BY mine.name"
        return try database.query(sql, [.integer(account)]) {
            var friend = try Friend(
                name: $0.text(0), share: Share(json: JSON(parsing: $0.text(1))),
                presence: presence(of: $0.integer(3)).shown(under: Share(json: JSON(parsing: $0.text(2)))))
            friend.id = $0.text(4).fingerprint
            friend.version = $0.integer(5)
            friend.favours = try favours(for: account, by: $0.integer(3))
            return friend
        }
            + database.query(
                "SELECT name FROM invitations WHERE account = ? AND until > ? ORDER BY name",
                [.integer(account), .integer(now)]
            ) {
                Friend(name: $0.text(0), share: nil, presence: nil)
            }
    }

    func ids(ofFriendsOf account: Int) throws -> [Int] {
        try database.query("SELECT friend FROM friends WHERE account = ?", [.integer(account)]) { $0.integer(0) }
    }

    func presence(of account: Int) throws -> Presence {
        let parts = try database.query(
            "SELECT part, value FROM presence WHERE account = ? AND until > ?", [.integer(account), .integer(now)]
        ) { try ($0.text(0), JSON(parsing: $0.text(1))) }
        return try Presence(data: parts.reduce([:]) { $0.setting($1.0, to: $1.1) })
    }

    func sweep() throws {
        try sweepFavours()
        for table in ["presence", "invitations"] {
            try database.run("DELETE FROM \(table) WHERE until <= ?", .integer(now))
        }
    }

    func trim(_ account: Int) throws {
        let parts = try presence(of: account).limited(to: allShares(of: account)).data
        for (part, _) in Self.lives {
            if let value = parts[part] {
                try database.run(
                    "UPDATE presence SET value = ? WHERE account = ? AND part = ?", .text(value.description),
                    .integer(account), .text(part))
            } else {
                try database.run("DELETE FROM presence WHERE account = ? AND part = ?", .integer(account), .text(part))
            }
        }
    }

    private func allShares(of account: Int) throws -> Share {
        try Share(
            unionOf: database.query("SELECT share FROM friends WHERE account = ?", [.integer(account)]) {
                try Share(json: JSON(parsing: $0.text(0)))
            })
    }

    func id(of name: String, to account: Int) throws -> Int {
        guard
            let id = try database.first(
                "SELECT friend FROM friends WHERE account = ? AND name = ?", .integer(account), .text(name),
                read: { $0.integer(0) })
        else {
            throw Refusal(404, "you have no friend of that name")
        }
        return id
    }

    private func requireRoom(for name: String, of account: Int) throws {
        let all = try friends(of: account)
        guard !all.contains(where: { $0.name == name && $0.share != nil }) else {
            throw Refusal(409, "you already have a friend of that name")
        }
        guard all.count < Self.limit else { throw Refusal(409, "you can have \(Self.limit) friends and invitations") }
    }
}
