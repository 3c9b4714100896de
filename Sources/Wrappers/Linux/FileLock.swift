import Bus
import CLinux
import Glibc
import Text

/// An exclusive lock on a file, held while this is kept. The kernel frees it if the process dies.
package final class FileLock {
    private let file: Descriptor

    /// It opens the file only for reading, so those who watch it for a writer's going are not woken.
    package static func isHeld(at path: String) -> Bool {
        guard let file = try? Files.open(path) else { return false }
        return withExtendedLifetime(file) { flock(file.number, LOCK_SH | LOCK_NB) != 0 }
    }

    /// Throws `busy` if another process still holds it after `patience`.
    package static func hold(at path: String, patience: Duration, busy: @autoclosure () -> String) throws -> FileLock {
        guard let lock = try FileLock(at: path, patience: patience) else { throw Fault(busy()) }
        return lock
    }

    /// The lock under which processes take turns at changing a file.
    package static func hold(toChange path: String) throws -> FileLock {
        try hold(at: path + ".lock", patience: .seconds(10), busy: tr("another program is changing \(path)"))
    }

    /// Nil if another process still holds it after `patience`.
    package init?(at path: String, patience: Duration = .zero) throws {
        try Files.makeFolder(path.parentPath)
        file = try Files.open(path, flags: O_RDWR | O_CREAT)
        let deadline = ContinuousClock.now + patience
        while flock(file.number, LOCK_EX | LOCK_NB) != 0 {
            guard errno == EWOULDBLOCK || errno == EINTR else { throw Fault(cannot: "lock \(path)") }
            guard ContinuousClock.now < deadline else { return nil }
            usleep(10_000)
        }
    }
}
