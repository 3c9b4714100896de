import Bus
import Linux
import SQLite
import Settings
import Text

/// The plugin's database: what the user reads and writes. `messages` and `opp sms` may use it at the same time.
package final class MessageStore {
    let database: Database
    package var config: Config
    var now: Database.Value { .integer(Timestamp.now.unixSeconds) }

    package init(_ config: Config) throws {
        let folder = Paths().folder(of: "messages")
        try Files.makeFolder(folder)
        let lock = try FileLock.hold(
            at: folder + "/lock", patience: .seconds(10), busy: tr("another program is changing \(folder)"))
        defer { withExtendedLifetime(lock) {} }
        self.config = config
        database = try Schema.messages.open(folder + "/messages.db")
        try database.script("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
    }

    /// By the setting, or else the SIM's own number, or else the locale.
    package var plan: NumberPlan {
        let locale = Environment.value("LANG")?.split(separator: "_").dropFirst().first?.prefix(2)
        return NumberPlan(
            country: (try? config.optional(.country)) ?? ownNumber.flatMap(NumberPlan.country)
                ?? locale.map(String.init))
    }

    package var ownNumber: String? { (try? config.optional(.ownNumber)) ?? (try? fact("number")) }
    /// A modem's messages are in the order of their coming, since their times are by many clocks. A phone's history comes
    /// in any order.
    private var order: String { (try? config.route) == .kdeconnect ? "coalesce(phone_ms, at * 1000 + 999)" : "NULL" }
    /// The most bytes that an MMS may have. mmsd-tng's default holds until it reports its limit.
    package var sizeLimit: Int { (try? fact("size-limit")).flatMap { Int($0) } ?? 1_100_000 }

    package func addressBook() throws -> AddressBook {
        try AddressBook(config: config, plan: plan, phone: config.route == .kdeconnect ? fact("phone") : nil)
    }

    /// The latest first.
    package func threads() throws -> [MessageThread] {
        let sql = """
            SELECT thread, numbers, (SELECT id FROM messages WHERE thread = threads.id ORDER BY \(order) DESC, id DESC LIMIT 1),
                sum(NOT is_read), max(state = 'draft'), max(state = 'failed')
            FROM messages JOIN threads ON threads.id = thread GROUP BY thread ORDER BY max(\(order)) DESC, 3 DESC
            """
        return try database.query(sql) { row in
            try message(row.integer(2)).map {
                MessageThread(
                    id: row.integer(0), numbers: row.text(1).lines.filter { !$0.isEmpty }.map(String.init), latest: $0,
                    unread: row.integer(3), hasDraft: row.integer(4) != 0, hasFailure: row.integer(5) != 0)
            }
        }.compactMap { $0 }
    }

    package func messages(in thread: Int, limit: Int) throws -> [TextMessage] {
        try messages(where: "thread = ? ORDER BY \(order) DESC, id DESC LIMIT ?", .integer(thread), .integer(limit))
            .reversed()
    }

    /// The newest first, whatever the case of their letters.
    package func messages(containing words: String, limit: Int) throws -> [TextMessage] {
        let wanted = words.folded
        let all = try database.query("SELECT id, text FROM messages ORDER BY at DESC, id DESC") { row in
            row.text(1).folded.contains(wanted) ? row.integer(0) : nil
        }
        return try all.compactMap(\.self).prefix(limit).compactMap(message)
    }

    package func message(_ id: Int) throws -> TextMessage? { try messages(where: "id = ?", .integer(id)).first }

    package func attachment(_ id: Int) throws -> Attachment {
        let found = try database.first("SELECT name, type, bytes FROM attachments WHERE id = ?", .integer(id)) {
            Attachment(name: $0.text(0), type: $0.text(1), bytes: $0.blob(2))
        }
        guard let found else { throw Fault(tr("there is no such attachment")) }
        return found
    }

    package func markRead(thread: Int) throws -> Bool {
        try !database.query(
            "UPDATE messages SET is_read = 1 WHERE thread = ? AND NOT is_read RETURNING 1", [.integer(thread)]
        ) { _ in true }.isEmpty
    }

    package func delete(thread: Int) throws { try database.run("DELETE FROM threads WHERE id = ?", .integer(thread)) }
    package func delete(message: Int) throws {
        try database.run("DELETE FROM messages WHERE id = ?", .integer(message))
    }

    /// Queues a message, to each number once, or keeps it as a draft. It takes the place of the draft `old`.
    package func write(
        _ text: String, _ attachments: [Attachment], to recipients: [String], isDraft: Bool = false,
        replacing old: Int? = nil, alert: String? = nil
    ) throws -> TextMessage {
        let text = text.filter { $0 != "\0" }
        if !isDraft { try check(text, attachments, recipients) }
        return try database.transaction(writing: true) {
            try database.run("DELETE FROM messages WHERE id = ? AND state = 'draft'", .integer(old ?? 0))
            let id = try insert(
                text, attachments, among: recipients, from: nil, state: isDraft ? .draft : .waiting, at: nil)
            try database.run(
                "UPDATE messages SET alert = ?, is_mms = ? WHERE id = ?", .init(alert),
                .integer(try !attachments.isEmpty || isGroupConversation(recipients) ? 1 : 0), .integer(id))
            for number in Set(recipients) where !isDraft {
                try database.run("INSERT INTO deliveries VALUES (?, ?, 'waiting', NULL)", .integer(id), .text(number))
            }
            return try messages(where: "id = ?", .integer(id))[0]
        }
    }

    /// It goes again only to those for whom it failed. For one that has come, its download starts.
    package func retry(_ id: Int) throws {
        try database.transaction(writing: true) {
            switch try message(id)?.state {
            case .failed:
                try database.run(
                    "UPDATE deliveries SET state = 'waiting' WHERE message = ? AND state = 'failed'", .integer(id))
                try database.run(
                    "UPDATE messages SET state = 'waiting', error = NULL, handle = NULL WHERE id = ?", .integer(id))
            case .notDownloaded, .downloadFailed:
                try database.run("UPDATE messages SET state = 'downloading', error = NULL WHERE id = ?", .integer(id))
            case .expired: throw Fault(tr("this message has expired, and the carrier no longer has it"))
            case nil: throw Fault(tr("This message has been deleted."))
            default: throw Fault(tr("this message has not failed"))
            }
        }
    }

    /// Whether these people write to each other as a group. A text to several who do not is a private SMS to each.
    private func isGroupConversation(_ numbers: [String]) throws -> Bool {
        let sql = """
            SELECT 1 FROM messages JOIN threads ON threads.id = thread
            WHERE numbers = ? AND (sender IS NOT NULL OR (is_mms AND state <> 'draft')) LIMIT 1
            """
        return try Set(numbers).count > 1 && database.first(sql, Self.key(of: numbers)) { _ in true } != nil
    }

    static func key(of numbers: [String]) -> Database.Value { .text(Set(numbers).sorted().joined(separator: "\n")) }

    private func check(_ text: String, _ attachments: [Attachment], _ recipients: [String]) throws {
        guard !recipients.isEmpty else { throw Fault(tr("the message has no recipient")) }
        guard !text.isEmpty || !attachments.isEmpty else { throw Fault(tr("the message is empty")) }
        guard !attachments.isEmpty || TextLength(of: text).parts <= TextLength.mostParts else {
            throw Fault(tr("the message is longer than \(TextLength.mostParts) parts"))
        }
        if let other = attachments.first(where: { !$0.isMedia }) {
            throw other.name.json.isNot(tr("a picture, a sound or a video"))
        }
        guard attachments.count < 25, attachments.reduce(text.utf8.count, { $0 + $1.size }) <= sizeLimit else {
            throw Fault(tr("the message is too large; the limit is \(sizeLimit / 1000) kB"))
        }
    }

    func insert(
        _ text: String, _ attachments: [Attachment], among numbers: [String], from sender: String?,
        state: TextMessage.State, at time: Instant?
    ) throws -> Int {
        let key = Self.key(of: numbers)
        try database.run(
            "INSERT INTO threads (numbers) SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM threads WHERE numbers = ?1)", key)
        try database.run(
            "INSERT INTO messages (thread, at, sender, text, state, is_read) SELECT id, ?, ?, ?, ?, ? FROM threads WHERE numbers = ?",
            time.map { .integer($0.seconds) } ?? now, .init(sender), .text(text), .text(state.rawValue),
            .integer(sender == nil ? 1 : 0), key)
        let id = database.lastRow
        for file in attachments {
            try database.run(
                "INSERT INTO attachments VALUES (NULL, ?, ?, ?, ?, ?)", .integer(id), .text(file.name),
                .text(file.type),
                .blob(file.bytes), .integer(file.position))
        }
        return id
    }

    func messages(where condition: String, _ values: Database.Value...) throws -> [TextMessage] {
        try database.query(
            "SELECT id, thread, at, sender, text, state, is_read, expires, error FROM messages WHERE " + condition,
            values
        ) { row in
            let files = try database.query(
                "SELECT id, name, type, length(bytes), position FROM attachments WHERE message = ? ORDER BY id",
                [.integer(row.integer(0))]
            ) {
                var file = Attachment(name: $0.text(1), type: $0.text(2), bytes: [])
                file.id = $0.integer(0)
                file.size = $0.integer(3)
                file.position = $0.integer(4)
                return file
            }
            let expires = row.isNull(7) ? nil : Instant(seconds: row.integer(7))
            return try TextMessage(
                id: row.integer(0), thread: row.integer(1), at: Instant(seconds: row.integer(2)),
                sender: row.optionalText(3), text: row.text(4),
                state: (expires ?? .never) <= Timestamp.now.instant
                    ? .expired : TextMessage.State(json: row.text(5).json), isRead: row.integer(6) != 0,
                expires: expires, error: row.optionalText(8), attachments: files)
        }
    }

    package func fact(_ key: String) throws -> String? {
        try database.first("SELECT value FROM facts WHERE key = ?", .text(key)) { $0.text(0) }
    }

    package func setFact(_ key: String, to value: String) throws {
        if try fact(key) != value { try database.run("REPLACE INTO facts VALUES (?, ?)", .text(key), .text(value)) }
    }
}
