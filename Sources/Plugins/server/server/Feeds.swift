import Bus
import Crypto
import SQLite

/// The calendars that devices publish. Anyone who has a feed's address can read it, and it goes when its device is signed out.
struct Feeds {
    static let mostBytes = 256 << 10

    let database: Database

    /// Returns the feed's path. That is made from a key which only the device has, so it stays the same after a new sign-in,
    /// and one who knows it cannot write there.
    func publish(_ calendar: String, key: String, by caller: Caller) throws -> String {
        let id = Crypto.hash("\(caller.account) \(key)")
        try database.run("REPLACE INTO feeds VALUES (?, ?, ?)", .text(caller.device), .text(id), .text(calendar))
        return "/v1/feeds/\(id).ics"
    }

    func remove(of caller: Caller) throws {
        try database.run("DELETE FROM feeds WHERE device = ?", .text(caller.device))
    }

    func calendar(named name: String) throws -> String {
        let id = name.hasSuffix(".ics") ? String(name.dropLast(4)) : ""
        guard
            let calendar = try database.first(
                "SELECT calendar FROM feeds WHERE id = ?", .text(id), read: { $0.text(0) })
        else { throw Refusal(404, "there is no such feed") }
        return calendar
    }

    func all(of account: Int) throws -> [JSONObject] {
        let sql = "SELECT device, calendar FROM feeds JOIN devices ON devices.id = device WHERE account = ?"
        return try database.query(sql, [.integer(account)]) {
            JSONObject(["device": $0.text(0), "calendar": $0.text(1)])
        }
    }
}
