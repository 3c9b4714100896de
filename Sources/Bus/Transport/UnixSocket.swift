import Glibc

/// The two ends of the bus's socket.
package enum UnixSocket {
    private static let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)

    package static func connect(to path: String) throws -> Descriptor {
        let socket = try make()
        try withAddress(path) { address, length in
            try attempt("reach the bus at \(path)") { Glibc.connect(socket.number, address, length) }
        }
        return socket
    }

    /// Listens at `path`, for this user alone. It takes the place of a socket that a dead process left there.
    package static func listen(at path: String) throws -> Descriptor {
        var existing = stat()
        if lstat(path, &existing) == 0 {
            guard existing.st_mode & S_IFMT == S_IFSOCK else { throw Fault("\(path) exists and is not a socket") }
            guard (try? connect(to: path)) == nil else { throw Fault("another hub is already serving \(path)") }
            unlink(path)
        }
        let socket = try make()
        // On Linux the file that `bind` makes takes its mode from the socket.
        fchmod(socket.number, 0o600)
        try withAddress(path) { address, length in
            try attempt("listen at \(path)") { bind(socket.number, address, length) }
        }
        try attempt("listen at \(path)") { Glibc.listen(socket.number, SOMAXCONN) }
        return socket
    }

    /// The next waiting client, set not to block, or nil if there is none.
    package static func accept(from listener: Descriptor) throws -> Descriptor? {
        do {
            let client = Descriptor(owning: try attempt("accept a client") { Glibc.accept(listener.number, nil, nil) })
            client.makeNonBlocking()
            return client
        } catch let fault as Fault where fault.isSystemError(EAGAIN, ECONNABORTED) {
            return nil
        }
    }

    /// Two ends that are joined to each other.
    package static func pair() throws -> (Descriptor, Descriptor) {
        var ends: [Int32] = [0, 0]
        try attempt("make a socket") { socketpair(AF_UNIX, type, 0, &ends) }
        return (Descriptor(owning: ends[0]), Descriptor(owning: ends[1]))
    }

    package static func check(path: String) throws {
        let limit = MemoryLayout.size(ofValue: sockaddr_un().sun_path) - 1
        guard path.utf8.count <= limit else {
            throw Fault("the socket path \(path) is longer than the \(limit) bytes that Linux allows")
        }
    }

    private static func make() throws -> Descriptor {
        Descriptor(owning: try attempt("make a socket") { socket(AF_UNIX, type, 0) })
    }

    private static func withAddress(_ path: String, _ body: (UnsafePointer<sockaddr>, socklen_t) throws -> Void) throws
    {
        var address = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        try check(path: path)
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
        try withUnsafePointer(to: &address) {
            try $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                try body($0, socklen_t(MemoryLayout<sockaddr_un>.size))
            }
        }
    }
}
