import Bus
import CLinux
import Glibc
import Linux

/// Calls a handler soon after any of some files or folders is written, replaced, made or removed.
package final class PathWatch {
    private let paths: [String]
    private let loop: EventLoop
    private let handler: () throws -> Void
    private var watch: Watch?
    /// For each watched folder, the names that matter in it; the empty name stands for all.
    private var names: [Int32: Set<String>] = [:]
    /// Lets a burst of changes end, so that they count as one.
    private lazy var settling = Timer(on: loop) { [unowned self] in
        try arm()
        try handler()
    }

    package init(_ paths: [String], on loop: EventLoop, _ handler: @escaping () throws -> Void) throws {
        self.paths = paths
        self.loop = loop
        self.handler = handler
        try arm()
    }

    private func arm() throws {
        let inotify = Descriptor(owning: try attempt("watch files") { inotify_init1(O_NONBLOCK | O_CLOEXEC) })
        names = [:]
        func add(_ folder: String, _ name: String) -> Bool {
            let mask = IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_CREATE | IN_DELETE | IN_MOVE_SELF | IN_ONLYDIR
            let id = inotify_add_watch(inotify.number, folder, UInt32(mask))
            if id >= 0 { names[id, default: []].insert(name) }
            return id >= 0
        }
        // Editors save by renaming, so it is the folder that is watched: the nearest one that exists.
        for var path in Set(paths + paths.compactMap(Files.resolved)) {
            _ = add(path, "")
            while !add(path.parentPath, path.lastPathPart), path != path.parentPath { path = path.parentPath }
        }
        watch = try Watch(inotify, for: .readable, on: loop) { [unowned self] _ in
            if try matters(inotify.read(named: "file changes") ?? []), !settling.isSet {
                settling.set(after: .milliseconds(50))
            }
        }
    }

    private func matters(_ events: [UInt8]) -> Bool {
        let headerSize = 16
        var rest = events[...]
        while rest.count >= headerSize {
            let (id, length) = rest.withUnsafeBytes {
                ($0.loadUnaligned(as: Int32.self), Int($0.loadUnaligned(fromByteOffset: 12, as: UInt32.self)))
            }
            let name = String(decoding: rest.dropFirst(headerSize).prefix(length).prefix { $0 != 0 }, as: UTF8.self)
            if name.isEmpty || !names[id, default: []].isDisjoint(with: [name, ""]) { return true }
            rest = rest.dropFirst(headerSize + length)
        }
        return false
    }
}
