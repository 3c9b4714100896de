import Bus
import Linux
import Opps
import SQLite
import Settings
import Text

/// A backup is a copy of the database, with the settings and the user's other files in tables of their own.
package struct Backup {
    static let restoredPart = "restored"

    package let engine: Engine
    /// The text of each file, by its name.
    package let files: [String: String]
    package let userFiles: [UserFile]
    private let copy: Database

    /// Takes a copy as of one instant, whether or not the evaluator is writing.
    package static func write(database path: String, files: [String: String], userFiles: [UserFile], to target: String)
        throws -> Engine?
    {
        let copy = try (Files.exists(path) ? Database.ledger(at: path, creating: false) : .inMemory()).migratedCopy()
        let engine = try copy.loadEngine()
        try copy.script("CREATE TABLE files (name TEXT PRIMARY KEY, text TEXT NOT NULL)")
        for (name, text) in files { try copy.run("INSERT INTO files VALUES (?, ?)", .text(name), .text(text)) }
        try copy.add(userFiles)
        try Files.replace(target, with: copy.bytes())
        return engine
    }

    /// Reads a backup, or a database that was set aside, and checks all of it.
    package init(at path: String, settings: EngineSettings) throws {
        _ = try Files.open(path)
        let stored = try Database.ledger(at: path, creating: false)
        guard try Schema.ledger.version(of: stored) > 0 else { throw Fault(tr("\(path) is empty")) }
        copy = try stored.migratedCopy()
        engine = try copy.loadEngine() ?? Engine(settings: settings)
        userFiles = try copy.takeUserFiles()
        try copy.script("CREATE TABLE IF NOT EXISTS files (name TEXT, text TEXT)")
        files = try Dictionary(copy.query("SELECT name, text FROM files") { ($0.text(0), $0.text(1)) }) { $1 }
    }

    /// Puts it beside the database, for the writer to take over. What fired or fell due since is not told again.
    package func makeReady(for path: String, now: Instant) throws {
        var resumed = engine
        resumed.resume(at: now)
        try copy.save(resumed.snapshot, over: copy.loadSnapshot())
        try copy.setPart(Self.restoredPart, restoredItems(of: resumed).json.description)
        try copy.script("DROP TABLE files; UPDATE alerts SET is_pending = 0")
        try Files.replace(path + ".restore", with: copy.bytes())
    }

    /// A sync tells by these which values are only old, and which the user has changed since the restore.
    private func restoredItems(of engine: Engine) -> JSONObject {
        let settings = ConfigFile(path: "", text: files[Paths().config.lastPathPart] ?? "").entries.map {
            (ItemKind.setting.key($0.key), JSONObject(["value": $0.value]))
        }
        let items = (engine.items.map { ($0, $1) } + settings).map { JSONObject(["key": $0, "value": $1]) }
        return JSONObject(["stamp": engine.syncStamp, "items": items])
    }

    package static func isReady(for path: String) -> Bool { Files.exists(path + ".restore") }

    /// The databases that restores have replaced, oldest first.
    package static func setAside(for path: String) -> [String] {
        let names = (try? Files.names(in: path.parentPath)) ?? []
        return names.filter { $0.hasPrefix(path.lastPathPart + ".before-") && $0.last == "Z" }
            .map { "\(path.parentPath)/\($0)" }
    }

    /// The caller holds the lock and has the database closed. The old one is kept, whatever state it is in.
    static func putInPlace(of path: String) throws {
        guard isReady(for: path) else { return }
        let aside = "\(path).before-\(Timestamp.now.description.filter { !"-:".contains($0) })"
        for ending in ["", "-wal", "-shm"] where Files.exists(path + ending) {
            try Files.move(path + ending, to: aside + ending)
        }
        try Files.move(path + ".restore", to: path)
    }
}
