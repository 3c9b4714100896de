import Bus
import SQLite

/// What comes from the network and goes to it.
extension MessageStore {
    package struct Arrival {
        package let sender: String
        package let at: Instant?
        package var text = ""
        package var attachments: [Attachment] = []
        /// The others that a group's MMS went to.
        package var others: [String] = []
        package var notice: (bytes: [UInt8], expires: Instant?, isWanted: Bool)?
        /// It is the MMS that a notice told of.
        package var isDownload = false
        /// It is meant for a program, and is no news to the user.
        package var isQuiet = false

        package init(from sender: String, at time: Instant?) {
            self.sender = sender
            at = time
        }
    }

    /// Returns nil if `origin` has been taken before, as after a crash between saving it and deleting it from the modem.
    package func take(_ arrival: Arrival, origin: String) throws -> Int? {
        try database.transaction(writing: true) {
            guard try markTaken(origin) else { return nil }
            // An MMS with one recipient tells the user's number, where the SIM does not.
            if arrival.others.count == 1, try fact("number") == nil { try setFact("number", to: arrival.others[0]) }
            let plan = plan
            let sender = plan.canonical(arrival.sender)
            let own = ownNumber.map(plan.canonical)
            // With one recipient, that is the user, even if the SIM does not know its number.
            let others = arrival.others.count > 1 ? arrival.others.map(plan.canonical).filter { $0 != own } : []
            let id = try insert(
                arrival.text, arrival.attachments, among: [sender] + others, from: sender,
                state: arrival.notice.map { $0.isWanted ? .downloading : .notDownloaded } ?? .received, at: arrival.at)
            if let (bytes, expires, isWanted) = arrival.notice {
                try database.run(
                    "UPDATE messages SET notice = ?, expires = ?, is_announced = ? WHERE id = ?", .blob(bytes),
                    expires.map { .integer($0.seconds) } ?? .null, .integer(isWanted ? 1 : 0), .integer(id))
            }
            if arrival.isQuiet { try markAnnounced(id, read: true) }
            // mmsd-tng does not say which notice a download belongs to.
            if arrival.isDownload {
                try database.run(
                    "DELETE FROM messages WHERE id = (SELECT id FROM messages WHERE handle = 'pushed' AND sender IN (?, '') ORDER BY sender = '', id LIMIT 1)",
                    .text(sender))
            }
            return id
        }
    }

    /// False if it has been taken before.
    func markTaken(_ origin: String) throws -> Bool {
        try database.first("INSERT OR IGNORE INTO taken VALUES (?) RETURNING 1", .text(origin)) { _ in true } != nil
    }

    /// When something that is not yet whole was first seen on the modem.
    package func firstSight(of origin: String) throws -> Instant {
        try database.run("INSERT OR IGNORE INTO facts VALUES (?, ?)", .text("seen " + origin), now)
        return try Instant(seconds: fact("seen " + origin).flatMap { Int($0) } ?? 0)
    }

    /// It is gone from the modem, so another just like it is another message.
    package func forget(origin: String) throws {
        try database.run("DELETE FROM taken WHERE origin = ?", .text(origin))
        try database.run("DELETE FROM facts WHERE key = ?", .text("seen " + origin))
    }

    /// The next SMS to send and one recipient of it, or the next MMS and all of them. It counts as being sent from here on.
    package func claim(isMMS: Bool) throws -> (message: TextMessage, numbers: [String])? {
        guard let (message, all) = try nextToSend(where: isMMS ? "is_mms" : "NOT is_mms") else { return nil }
        let numbers = isMMS ? all : Array(all.prefix(1))
        try settle(message.id, to: isMMS ? nil : numbers.first, as: .sending)
        return (message, numbers)
    }

    /// The oldest message that waits, and those whom it waits to go to.
    func nextToSend(where condition: String) throws -> (message: TextMessage, numbers: [String])? {
        let waiting =
            "state IN ('waiting', 'sending') AND id IN (SELECT message FROM deliveries WHERE state = 'waiting')"
        guard let message = try messages(where: "\(waiting) AND \(condition) ORDER BY id LIMIT 1").first else {
            return nil
        }
        let sql = "SELECT number FROM deliveries WHERE message = ? AND state = 'waiting' ORDER BY number"
        return try (message, database.query(sql, [.integer(message.id)]) { $0.text(0) })
    }

    /// For one recipient, or for all.
    package func settle(
        _ id: Int, to number: String?, as state: TextMessage.State, reference: Int? = nil, error: String? = nil
    ) throws {
        try database.transaction(writing: true) {
            try record(id, to: number, as: state, reference: reference, error: error)
        }
    }

    /// The same, inside a transaction.
    func record(_ id: Int, to number: String?, as state: TextMessage.State, reference: Int? = nil, error: String?)
        throws
    {
        try database.run(
            "UPDATE deliveries SET state = ?, reference = ? WHERE message = ? AND number = coalesce(?, number)",
            .text(state.rawValue), reference.map(Database.Value.integer) ?? .null, .integer(id), .init(number))
        let states = try database.query("SELECT state FROM deliveries WHERE message = ?", [.integer(id)]) { $0.text(0) }
        let whole = TextMessage.State.allCases.first { states.contains($0.rawValue) } ?? state
        try database.run(
            "UPDATE messages SET state = ?1, error = iif(?1 = 'sent', NULL, coalesce(?2, error)) WHERE id = ?3",
            .text(whole.rawValue), .init(error), .integer(id))
    }

    /// The network's word on an SMS that asked for one.
    package func report(on reference: Int, to number: String, isDelivered: Bool) throws {
        let number = plan.canonical(number)
        guard
            let id = try database.first(
                "SELECT message FROM deliveries WHERE reference = ? AND number = ? ORDER BY message DESC",
                .integer(reference), .text(number), read: { $0.integer(0) })
        else { return }
        try settle(
            id, to: number, as: isDelivered ? .delivered : .failed,
            error: isDelivered ? nil : "the network could not deliver it")
    }

    /// Nobody knows whether those got out, so it is for the user to send them again.
    package func failInterrupted(because cause: String = "sending was cut off, so it may have gone") throws {
        let sql =
            "SELECT message, number FROM deliveries JOIN messages ON id = message WHERE deliveries.state = 'sending' AND handle IS NULL"
        for (id, number) in try database.query(sql, [], { ($0.integer(0), $0.text(1)) }) {
            try settle(id, to: number, as: .failed, error: cause)
        }
    }

    /// mmsd-tng's name for an MMS that it has been given.
    package func setHandle(of id: Int, to handle: String?) throws {
        try database.run("UPDATE messages SET handle = ? WHERE id = ?", .init(handle), .integer(id))
    }
    package func message(withHandle handle: String) throws -> TextMessage? {
        try messages(where: "handle = ?", .text(handle)).first
    }
    package func handedOver() throws -> [TextMessage] {
        try messages(where: "state = 'sending' AND handle IS NOT NULL ORDER BY id")
    }

    /// The notice is nil for one that mmsd-tng already has.
    package func downloads() throws -> [(id: Int, notice: [UInt8]?)] {
        try database.query(
            "SELECT id, notice, handle FROM messages WHERE state = 'downloading' AND coalesce(expires > ?, 1) ORDER BY id",
            [now]
        ) { ($0.integer(0), $0.isNull(2) ? $0.blob(1) : nil) }
    }

    package func failDownloads(because cause: String) throws {
        try database.run(
            "UPDATE messages SET state = 'download-failed', error = ?, is_announced = 0 WHERE state = 'downloading'",
            .text(cause))
    }

    package func unannounced() throws -> [TextMessage] {
        try messages(where: "NOT is_read AND NOT is_announced ORDER BY phone_ms, id")
    }
    package func markAnnounced(_ id: Int, read: Bool = false) throws {
        try database.run(
            "UPDATE messages SET is_announced = 1, is_read = is_read OR ? WHERE id = ?", .integer(read ? 1 : 0),
            .integer(id))
    }
    package func unreadCount() throws -> Int {
        try database.first("SELECT count(*) FROM messages WHERE NOT is_read") { $0.integer(0) } ?? 0
    }

    package func message(forAlert id: String) throws -> TextMessage? {
        try messages(where: "alert = ?", .text(id)).first
    }
    package func latestAlert() throws -> String? {
        try database.first(
            "SELECT alert FROM messages WHERE alert IS NOT NULL AND state IN ('sent', 'delivered') ORDER BY id DESC LIMIT 1"
        ) { $0.text(0) }
    }
}
