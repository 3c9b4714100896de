import SQLite

extension Schema {
    /// An account's id is never used again, so nothing that is left in memory can be taken for another's.
    static let server = Schema(
        applicationID: 0x4F70_7053,
        steps: [
            """
            CREATE TABLE accounts (id INTEGER PRIMARY KEY AUTOINCREMENT, public_id TEXT NOT NULL, name TEXT NOT NULL,
                email TEXT UNIQUE, password TEXT, identity TEXT UNIQUE, created INTEGER NOT NULL,
                revision INTEGER NOT NULL DEFAULT 0, bytes INTEGER NOT NULL DEFAULT 0);
            CREATE TABLE devices (id TEXT PRIMARY KEY, account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
                token_hash TEXT NOT NULL UNIQUE, name TEXT NOT NULL, created INTEGER NOT NULL, seen INTEGER NOT NULL);
            CREATE INDEX devices_of ON devices (account);
            CREATE TABLE items (account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE, key TEXT NOT NULL,
                revision INTEGER NOT NULL, value TEXT, UNIQUE (account, key), UNIQUE (account, revision));
            CREATE TABLE pushes (account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE, revision INTEGER NOT NULL,
                id TEXT NOT NULL, PRIMARY KEY (account, revision)) WITHOUT ROWID;
            CREATE TABLE invitations (account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE, name TEXT NOT NULL,
                code_hash TEXT NOT NULL UNIQUE, until INTEGER NOT NULL, PRIMARY KEY (account, name));
            CREATE TABLE friends (account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
                friend INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE, name TEXT NOT NULL, share TEXT NOT NULL,
                PRIMARY KEY (account, friend), UNIQUE (account, name));
            CREATE INDEX friends_of ON friends (friend);
            CREATE TABLE presence (account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE, part TEXT NOT NULL,
                value TEXT NOT NULL, until INTEGER NOT NULL, PRIMARY KEY (account, part));
            """,
            """
            ALTER TABLE friends ADD COLUMN id TEXT NOT NULL DEFAULT '';
            ALTER TABLE friends ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
            UPDATE friends SET id = (SELECT public_id FROM accounts WHERE accounts.id = friends.account) || '-'
                || (SELECT public_id FROM accounts WHERE accounts.id = friends.friend);
            """,
            """
            CREATE TABLE favours (account INTEGER NOT NULL, friend INTEGER NOT NULL, id TEXT NOT NULL, at INTEGER NOT NULL,
                data TEXT NOT NULL, PRIMARY KEY (account, friend, id),
                FOREIGN KEY (account, friend) REFERENCES friends ON DELETE CASCADE);
            """,
            """
            CREATE TABLE feeds (device TEXT PRIMARY KEY REFERENCES devices ON DELETE CASCADE, id TEXT NOT NULL UNIQUE,
                calendar TEXT NOT NULL);
            """,
        ])
}
