import Linux
import SQLite

extension Database {
    /// Keeps in a second file which devices and friendships have ended, and the latest shares and passwords. If the
    /// database has gone back to a backup, this does all of that again before anyone is let in.
    func rememberShutOuts() throws {
        try run("ATTACH ? AS memory", .text(path.parentPath + "/shut-out.db"))
        try script(
            """
            PRAGMA memory.journal_mode = WAL;
            PRAGMA memory.synchronous = FULL;
            PRAGMA memory.secure_delete = ON;
            CREATE TABLE IF NOT EXISTS memory.ended (id TEXT PRIMARY KEY) WITHOUT ROWID;
            CREATE TABLE IF NOT EXISTS memory.shares (id TEXT PRIMARY KEY, version INTEGER NOT NULL, share TEXT NOT NULL);
            CREATE TABLE IF NOT EXISTS memory.passwords (account TEXT PRIMARY KEY, hash TEXT);
            BEGIN IMMEDIATE;
            DELETE FROM devices WHERE id IN ended;
            DELETE FROM friends WHERE id IN ended;
            UPDATE friends SET share = shares.share, version = shares.version FROM shares
                WHERE shares.id = friends.id AND shares.version > friends.version;
            UPDATE accounts SET password = hash FROM passwords WHERE account = public_id AND password IS NOT hash;
            COMMIT;
            CREATE TEMP TRIGGER device_ended AFTER DELETE ON devices BEGIN REPLACE INTO ended VALUES (old.id); END;
            CREATE TEMP TRIGGER friendship_ended AFTER DELETE ON friends BEGIN
                REPLACE INTO ended VALUES (old.id);
                DELETE FROM shares WHERE id = old.id;
            END;
            CREATE TEMP TRIGGER share_changed AFTER UPDATE OF share ON friends BEGIN
                REPLACE INTO shares VALUES (new.id, new.version, new.share);
            END;
            CREATE TEMP TRIGGER password_changed AFTER UPDATE OF password ON accounts BEGIN
                REPLACE INTO passwords VALUES (new.public_id, new.password);
            END;
            CREATE TEMP TRIGGER account_ended AFTER DELETE ON accounts BEGIN
                DELETE FROM passwords WHERE account = old.public_id;
            END;
            """)
    }
}
