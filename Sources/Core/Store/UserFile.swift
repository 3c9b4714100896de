import Bus
import Linux
import SQLite
import Settings
import Text

/// A file of the user's that a backup holds besides the database and the settings.
package struct UserFile {
    package enum Area: String {
        /// Their own sensors, plugins and catalogues.
        case config
        /// What plugins have stored for them.
        case data
    }

    /// A backup is made in memory.
    private static let mostBytes = 512 << 20
    private static let deepest = 16

    package let area: Area
    /// From its area's folder.
    package let path: String
    let isProgram: Bool
    let bytes: [UInt8]

    /// The folder of one plugin's data, which is restored whole or not at all.
    package var owner: String {
        let parts = path.split(separator: "/")
        return parts.prefix(parts.first == "plugin-data" ? 2 : 1).joined(separator: "/")
    }

    /// All that there are, and a line for each that cannot be taken.
    package static func all(in paths: Paths, plugins: [Manifest]) -> (files: [UserFile], leftOut: [String]) {
        var files: [UserFile] = []
        var leftOut: [String] = []
        var room = mostBytes
        func take(_ path: String, in area: Area, depth: Int) {
            let full = "\(area.folder(in: paths))/\(path)"
            guard Files.exists(full), !["-wal", "-shm"].contains(where: path.hasSuffix) else { return }
            do {
                guard Files.isFolder(full) else {
                    let bytes = try content(of: full, limit: room)
                    room -= bytes.count
                    return files.append(
                        UserFile(area: area, path: path, isProgram: Programs.isExecutable(full), bytes: bytes))
                }
                guard depth < deepest else { throw Fault(tr("\(full) is too deep in its folders")) }
                for name in try Files.names(in: full, withHidden: true) {
                    take("\(path)/\(name)", in: area, depth: depth + 1)
                }
            } catch {
                leftOut.append("\(error)")
            }
        }
        for name in ["sensors", "plugins", "locale"] { take(name, in: .config, depth: 0) }
        for name in plugins.filter({ $0.isBundled && $0.storesUserData }).map(\.name) + ["plugin-data"] {
            take(name, in: .data, depth: 0)
        }
        return (files, leftOut)
    }

    /// A database is copied as of one instant, since its program may be writing.
    private static func content(of path: String, limit: Int) throws -> [UInt8] {
        guard Files.isRegular(path) else { throw Fault(tr("\(path) is not an ordinary file")) }
        let bytes = try Files.bytes(at: path, limit: limit)
        guard bytes.starts(with: "SQLite format 3".utf8) else { return bytes }
        return try Database(path: path, creating: false).copyInMemory().bytes()
    }

    package func location(in paths: Paths) -> String { "\(area.folder(in: paths))/\(path)" }

    package func isSame(as path: String) -> Bool { (try? Files.bytes(at: path, limit: bytes.count)) == bytes }

    package func write(to path: String) throws {
        try Files.replace(path, with: bytes)
        if isProgram { try Files.makeExecutable(path) }
    }
}

extension UserFile.Area {
    package func folder(in paths: Paths) -> String { self == .config ? paths.configFolder : paths.dataFolder }
}

extension Database {
    private static let userFiles = "user_files (area TEXT, path TEXT, is_program INTEGER, bytes BLOB)"

    func add(_ files: [UserFile]) throws {
        try script("CREATE TABLE \(Self.userFiles)")
        for file in files {
            try run(
                "INSERT INTO user_files VALUES (?, ?, ?, ?)", .text(file.area.rawValue), .text(file.path),
                .integer(file.isProgram ? 1 : 0), .blob(file.bytes))
        }
    }

    /// Takes them out of a backup's copy.
    func takeUserFiles() throws -> [UserFile] {
        try script("CREATE TABLE IF NOT EXISTS \(Self.userFiles)")
        let files = try query("SELECT * FROM user_files") { row in
            let path = row.text(1)
            guard let area = UserFile.Area(rawValue: row.text(0)), !path.split(separator: "/").contains("..") else {
                throw damaged(path.printable)
            }
            return UserFile(area: area, path: path, isProgram: row.integer(2) != 0, bytes: row.blob(3))
        }
        try script("PRAGMA secure_delete = ON; DROP TABLE user_files; VACUUM")
        return files
    }
}
