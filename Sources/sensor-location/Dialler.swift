import Bus
import EventLoop
import Glibc
import Settings

/// Opens a TCP connection without blocking, trying each address of the host in turn.
final class Dialler {
    private let address: HostAndPort
    private let loop: EventLoop
    private let completion: (Result<Descriptor, Fault>) -> Void
    private var list: UnsafeMutablePointer<addrinfo>?
    private var watch: Watch?

    init(_ address: HostAndPort, on loop: EventLoop, completion: @escaping (Result<Descriptor, Fault>) -> Void) {
        self.address = address
        self.loop = loop
        self.completion = completion
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        let code = getaddrinfo(address.host, String(address.port), &hints, &list)
        guard code == 0 else {
            completion(.failure(Fault("cannot find \(address.host): \(String(cString: gai_strerror(code)))")))
            return
        }
        dial(list?.pointee, lastError: ECONNREFUSED)
    }

    deinit { freeaddrinfo(list) }

    private func dial(_ candidate: addrinfo?, lastError: Int32) {
        guard let candidate else {
            return completion(.failure(Fault(cannot: "connect to \(address)", code: lastError)))
        }
        let next = candidate.ai_next?.pointee
        let number = socket(candidate.ai_family, candidate.ai_socktype | Int32(SOCK_NONBLOCK.rawValue), 0)
        guard number >= 0 else { return dial(next, lastError: lastError) }
        let socket = Descriptor(owning: number)
        guard connect(number, candidate.ai_addr, candidate.ai_addrlen) == 0 || errno == EINPROGRESS else {
            return dial(next, lastError: errno)
        }
        do {
            watch = try Watch(socket, for: .writable, on: loop) { [unowned self] _ in
                watch = nil
                var code = Int32(0)
                var size = socklen_t(MemoryLayout<Int32>.size)
                getsockopt(number, SOL_SOCKET, SO_ERROR, &code, &size)
                if code == 0 { completion(.success(socket)) } else { dial(next, lastError: code) }
            }
        } catch {
            completion(.failure(Fault("cannot connect to \(address): \(error)")))
        }
    }
}
