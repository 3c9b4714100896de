import SQLite

extension Schema {
    /// `deliveries` has a row for each recipient. `taken` names what has been saved but may still be on the modem.
    static let messages = Schema(
        applicationID: 0x4F70_704D,
        steps: [
            """
            CREATE TABLE threads (id INTEGER PRIMARY KEY AUTOINCREMENT, numbers TEXT NOT NULL UNIQUE);
            CREATE TABLE messages (id INTEGER PRIMARY KEY AUTOINCREMENT, thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
                at INTEGER NOT NULL, sender TEXT, text TEXT NOT NULL, state TEXT NOT NULL, is_read INTEGER NOT NULL,
                is_announced INTEGER NOT NULL DEFAULT 0, expires INTEGER, error TEXT, notice BLOB, handle TEXT, alert TEXT UNIQUE);
            CREATE INDEX messages_of ON messages (thread);
            CREATE INDEX messages_in ON messages (state);
            CREATE INDEX unread_messages ON messages (thread) WHERE NOT is_read;
            CREATE TABLE deliveries (message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE, number TEXT NOT NULL,
                state TEXT NOT NULL, reference INTEGER, PRIMARY KEY (message, number));
            CREATE TABLE attachments (id INTEGER PRIMARY KEY AUTOINCREMENT, message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
                name TEXT NOT NULL, type TEXT NOT NULL, bytes BLOB NOT NULL);
            CREATE INDEX attachments_of ON attachments (message);
            CREATE TABLE taken (origin TEXT PRIMARY KEY);
            CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
            """,
            """
            ALTER TABLE messages ADD COLUMN is_mms INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE messages ADD COLUMN phone_ms INTEGER;
            ALTER TABLE attachments ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
            UPDATE messages SET is_mms = 1 WHERE id IN (SELECT message FROM attachments);
            CREATE TABLE reminders (opp TEXT PRIMARY KEY, thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE);
            """,
        ])
}
