import Bus
import CLinux
import Glibc

/// Reading and writing whole files.
package enum Files {
    package static func open(_ path: String, flags: Int32 = O_RDONLY) throws -> Descriptor {
        let verb = flags & O_ACCMODE == O_RDONLY ? "read" : "write"
        return Descriptor(owning: try attempt("\(verb) \(path)") { Glibc.open(path, flags | O_CLOEXEC, 0o600) })
    }

    /// A file named on the command line, where `-` is standard input.
    package static func openArgument(_ path: String) throws -> Descriptor {
        try path == "-" ? .standardInput : open(path)
    }

    package static func bytes(at path: String, limit: Int) throws -> [UInt8] {
        let file = try openArgument(path)
        var bytes: [UInt8] = []
        while let chunk = try file.read(named: path) {
            bytes += chunk
            guard bytes.count <= limit else { throw Fault("\(path) is larger than the limit of \(size(limit))") }
        }
        return bytes
    }

    package static func text(at path: String, limit: Int) throws -> String {
        try String(savedAs: bytes(at: path, limit: limit))
    }

    /// Nil if there is no such file.
    package static func textIfPresent(at path: String, limit: Int) throws -> String? {
        do { return try text(at: path, limit: limit) } catch let fault as Fault where fault.isSystemError(ENOENT) {
            return nil
        }
    }

    package static func size(_ bytes: Int) -> String { bytes >= 1 << 20 ? "\(bytes >> 20) MiB" : "\(bytes) bytes" }

    /// Replaces a file in one step, so that a crash leaves the old one or the new one. A link is followed.
    package static func replace(_ path: String, with text: String) throws { try replace(path, with: Array(text.utf8)) }

    package static func save(_ value: some JSONValue, at path: String) throws {
        try replace(path, with: value.json.description)
    }

    /// What `save` has stored, for a file that can be done without. Nil if it is missing or damaged.
    package static func cached<Value: JSONValue>(_ type: Value.Type, at path: String, limit: Int) -> Value? {
        try? Value(json: JSON(parsing: bytes(at: path, limit: limit)[...]))
    }

    package static func replace(_ path: String, with bytes: [UInt8]) throws {
        let path = resolved(path) ?? path
        try makeFolder(path.parentPath)
        let draft = "\(path).\(getpid()).new"
        do {
            let file = try open(draft, flags: O_WRONLY | O_CREAT | O_TRUNC)
            try file.write(bytes, named: path)
            try attempt("write \(path)") { fsync(file.number) }
            try move(draft, to: path)
        } catch {
            unlink(draft)
            throw error
        }
    }

    /// A file that is on no disk, to be another program's input.
    package static func inMemory(_ text: String) throws -> Descriptor {
        let file = Descriptor(owning: try attempt("make a file in memory") { memfd_create("input", 1) })
        try file.write(Array(text.utf8), named: "a file in memory")
        lseek(file.number, 0, SEEK_SET)
        return file
    }

    package static func move(_ path: String, to target: String) throws {
        try attempt("replace \(target)") { rename(path, target) }
    }

    package static func remove(_ path: String) { unlink(path) }

    /// Makes a folder and those above it, for this user alone.
    package static func makeFolder(_ path: String) throws {
        guard !isFolder(path) else { return }
        if path.parentPath != path { try makeFolder(path.parentPath) }
        guard mkdir(path, 0o700) == 0 || errno == EEXIST else { throw Fault(cannot: "make the folder \(path)") }
    }

    package static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }

    /// When a file's content or permissions last changed. It is only for telling whether they have.
    package static func changeTime(of path: String) -> Duration? {
        var status = stat()
        return stat(path, &status) == 0 ? .seconds(status.st_ctim.tv_sec) + .nanoseconds(status.st_ctim.tv_nsec) : nil
    }

    /// Whether there is less room than even opening a database takes.
    package static func isDiskFull(at path: String) -> Bool {
        var status = statvfs()
        return statvfs(path, &status) == 0
            && (status.f_bavail * status.f_frsize < 1 << 20 || status.f_favail < min(4, status.f_files))
    }

    package static func isFolder(_ path: String) -> Bool {
        var status = stat()
        return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
    }

    package static func isRegular(_ path: String) -> Bool {
        var status = stat()
        return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
    }

    package static func makeExecutable(_ path: String) throws { try attempt("write \(path)") { chmod(path, 0o700) } }

    /// They are sorted.
    package static func names(in folder: String, withHidden: Bool = false) throws -> [String] {
        guard let handle = opendir(folder) else { throw Fault(cannot: "read \(folder)") }
        defer { closedir(handle) }
        var names: [String] = []
        while let entry = readdir(handle) {
            let offset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
            names.append(String(cString: (UnsafeRawPointer(entry) + offset).assumingMemoryBound(to: CChar.self)))
        }
        return names.filter { withHidden ? $0 != "." && $0 != ".." : !$0.hasPrefix(".") }.sorted()
    }

    /// The absolute path with no links in it, if the file exists.
    package static func resolved(_ path: String) -> String? {
        guard let result = realpath(path, nil) else { return nil }
        defer { free(result) }
        return String(cString: result)
    }
}

extension String {
    package var parentPath: String {
        let parts = split(separator: "/").dropLast().joined(separator: "/")
        if hasPrefix("/") { return "/" + parts }
        return parts.isEmpty ? "." : parts
    }

    package var lastPathPart: String { split(separator: "/").last.map(String.init) ?? self }
}
