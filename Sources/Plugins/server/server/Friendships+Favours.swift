import Bus
import SQLite
import Sharing

/// What friends have done of each other's shared things, until the owner has counted it.
extension Friendships {
    private static let mostWaiting = 100
    private static let favourLife = Span.days(30)

    /// `account` has done the Opp that the friend with this name shares with them.
    func addFavour(_ opp: String, for name: String, by account: Int) throws {
        try database.transaction(writing: true) {
            let owner = try id(of: name, to: account)
            let share = try database.first(
                "SELECT share FROM friends WHERE account = ? AND friend = ?", .integer(owner), .integer(account)
            ) { try Share(json: JSON(parsing: $0.text(0))) }
            guard let entry = share?.opps.first(where: { $0.name == opp }) else {
                throw Refusal(404, "that friend shares no Opp of that name with you")
            }
            let waiting = try favours(for: owner, by: account)
            guard waiting.count < Self.mostWaiting else {
                throw Refusal(409, "that friend's devices have yet to count \(Self.mostWaiting) things that you did")
            }
            let favour = Favour(id: Line.newID(), opp: entry, at: Timestamp.now.instant)
            try database.run(
                "INSERT INTO favours VALUES (?, ?, ?, ?, ?)", .integer(owner), .integer(account), .text(favour.id),
                .integer(favour.at.seconds), .text(favour.json.description))
        }
    }

    func favours(for account: Int, by friend: Int) throws -> [Favour] {
        let sql = "SELECT data FROM favours WHERE account = ? AND friend = ? ORDER BY at"
        return try database.query(sql, [.integer(account), .integer(friend)]) {
            try Favour(json: JSON(parsing: $0.text(0)))
        }
    }

    func removeFavours(_ ids: [String], for account: Int) throws {
        try database.run(
            "DELETE FROM favours WHERE account = ? AND id IN (SELECT value FROM json_each(?))", .integer(account),
            .text(ids.json.description))
    }

    func sweepFavours() throws {
        try database.run(
            "DELETE FROM favours WHERE at <= ?", .integer((Timestamp.now.instant - Self.favourLife).seconds))
    }
}
