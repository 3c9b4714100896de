import Bus
import CSystemd
import Glibc
import Linux

/// Calls a handler soon after any of some files or folders is written, replaced, made, removed or given other
/// permissions.
package final class PathWatch {
    private let paths: [String]
    private let loop: EventLoop
    private let handler: () throws -> Void
    private var sources: [EventSource] = []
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
        var new: [EventSource] = []
        // Editors save by renaming, so it is the folder that is watched: the nearest one that exists.
        for var path in Set(paths + paths.compactMap(Files.resolved)) {
            if let source = try watch(path, for: nil) { new.append(source) }
            while path != path.parentPath {
                if let source = try watch(path.parentPath, for: path.lastPathPart) {
                    new.append(source)
                    break
                }
                path = path.parentPath
            }
        }
        sources = new
    }

    /// Watches one name in a folder, or else all of them. Nil if there is no such folder for this user.
    private func watch(_ folder: String, for wanted: String?) throws -> EventSource? {
        let source = EventSource(loop: loop) { [unowned self] event in
            guard case .fileChanged(let name) = event, name.isEmpty || name == (wanted ?? name) else { return }
            if !settling.isSet { settling.set(after: .milliseconds(50)) }
        }
        let mask =
            IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVED_TO | IN_MOVED_FROM | IN_CREATE | IN_DELETE | IN_MOVE_SELF | IN_ONLYDIR
        let result = sd_event_add_inotify(
            loop.handle, &source.handle, folder, UInt32(mask),
            { _, event, context in
                EventSource.dispatch(context, .fileChanged(name: String(cString: opp_inotify_name(event))))
            }, source.context)
        guard ![ENOENT, ENOTDIR, EACCES, ELOOP].contains(-result) else { return nil }
        try checkSystemd("watch \(folder)", result)
        return source
    }
}
