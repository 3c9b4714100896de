/// Lines that wait for a socket to take them.
package struct SendQueue {
    private var bytes: [UInt8] = []
    private var sent = 0

    package init() {}

    package var byteCount: Int { bytes.count - sent }
    package var isEmpty: Bool { byteCount == 0 }

    package mutating func append(_ line: some Sequence<UInt8>) {
        bytes += line
        bytes.append(UInt8(ascii: "\n"))
    }

    /// Drops every line but the one that is being sent, so that what the reader gets stays whole.
    package mutating func dropUnstarted() {
        let end = bytes[sent...].firstIndex(of: UInt8(ascii: "\n")).map { $0 + 1 } ?? sent
        bytes = Array(bytes[sent..<end])
        sent = 0
    }

    /// Writes as much as the socket takes without blocking.
    package mutating func flush(to socket: Descriptor) throws {
        while !isEmpty {
            let count = try socket.writeSome(bytes[sent...], named: "the bus")
            if count == 0 { break }
            sent += count
        }
        if sent >= byteCount {
            bytes = Array(bytes[sent...])
            sent = 0
        }
    }
}
