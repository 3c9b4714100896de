import SQLite

/// Threads that are put away until an Opp alerts.
extension MessageStore {
    /// `opp` is the Opp's key.
    package func putAway(thread: Int, until opp: String) throws {
        try database.run("REPLACE INTO reminders VALUES (?, ?)", .text(opp), .integer(thread))
        _ = try markRead(thread: thread)
    }

    package func remindingOpps() throws -> [String] { try database.query("SELECT opp FROM reminders") { $0.text(0) } }

    /// With `bringingBack`, the thread is unread again. The Opp has alerted, so it is not announced a second time.
    package func endReminder(of opp: String, bringingBack: Bool) throws {
        try database.transaction(writing: true) {
            if bringingBack {
                try database.run(
                    """
                    UPDATE messages SET is_read = 0, is_announced = 1 WHERE id = (SELECT max(id) FROM messages
                        WHERE thread = (SELECT thread FROM reminders WHERE opp = ?))
                    """, .text(opp))
            }
            try database.run("DELETE FROM reminders WHERE opp = ?", .text(opp))
        }
    }
}
