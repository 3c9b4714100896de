import Bus
import Glibc

/// A TCP socket that is listening.
package struct Listener {
    let socket: Descriptor

    /// One that systemd opened.
    package init(_ socket: Descriptor) { self.socket = socket }

    /// Port 0 takes any free one.
    package static func loopback(port: UInt16) throws -> Listener { try Listener(host: "127.0.0.1", port: port) }

    package init(host: String, port: UInt16) throws {
        var hints = addrinfo()
        var list = UnsafeMutablePointer<addrinfo>?.none
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        hints.ai_flags = AI_PASSIVE
        let code = getaddrinfo(host, String(port), &hints, &list)
        defer { freeaddrinfo(list) }
        guard code == 0, let address = list?.pointee else {
            throw Fault("cannot find \(host): \(String(cString: gai_strerror(code)))")
        }
        let action = "listen on \(host):\(port)"
        let number = try attempt(action) {
            Glibc.socket(address.ai_family, address.ai_socktype | Int32(SOCK_CLOEXEC.rawValue), 0)
        }
        socket = Descriptor(owning: number)
        var yes: Int32 = 1
        setsockopt(number, SOL_SOCKET, SO_REUSEADDR, &yes, socklen_t(MemoryLayout<Int32>.size))
        try attempt(action) { bind(number, address.ai_addr, address.ai_addrlen) }
        try attempt(action) { listen(number, SOMAXCONN) }
    }

    /// The port is at the same place in the addresses of IPv4 and IPv6.
    package var port: UInt16 {
        var address = sockaddr_in6()
        var size = socklen_t(MemoryLayout<sockaddr_in6>.size)
        withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { _ = getsockname(socket.number, $0, &size) }
        }
        return address.sin6_port.bigEndian
    }
}
