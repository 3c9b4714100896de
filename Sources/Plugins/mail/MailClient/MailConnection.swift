import Bus
import HTTP
import Settings
import Text

/// A connection to a mail server that is signed in to. It blocks, and one thread has it at a time.
///
/// IMAP and POP3 are spoken directly, because libcurl's own commands cut long replies short and mark messages as read.
final class MailConnection: @unchecked Sendable {
    let socket: MailSocket
    let transcript = SignInTranscript()
    private let server: MailServer
    private var buffer: ArraySlice<UInt8> = []

    static func open(_ server: MailServer, of account: MailAccount, key: MailAccount.Key) throws -> MailConnection {
        let (wire, failure) = signIn(on: server, account, key) { socket throws(MailSocket.Failure) in
            try socket.connect()
        }
        if let failure { throw wire.error(for: failure) }
        return wire
    }

    /// libcurl prefers Kerberos and NTLM where a server offers them, and tries nothing else if they fail. So this does.
    static func signIn(
        on server: MailServer, _ account: MailAccount, _ key: MailAccount.Key,
        by work: (MailSocket) throws(MailSocket.Failure) -> Void
    ) -> (wire: MailConnection, failure: MailSocket.Failure?) {
        func attempt(plainly: Bool) -> (wire: MailConnection, failure: MailSocket.Failure?) {
            let wire = MailConnection(to: server, account, key, plainly: plainly)
            do { try work(wire.socket) } catch { return (wire, error) }
            return (wire, nil)
        }
        let first = attempt(plainly: false)
        guard case .password = key, first.failure == .signIn, first.wire.transcript.offersWindowsSignIn else {
            return first
        }
        return attempt(plainly: true)
    }

    private init(to server: MailServer, _ account: MailAccount, _ key: MailAccount.Key, plainly: Bool) {
        let secret: MailSocket.Secret =
            switch key {
            case .password(let password): .password(password, plainly: plainly)
            case .bearer(let token): .bearer(token)
            }
        // The path is the name in EHLO, where strict servers want a full one or an address. This one tells nothing.
        let path = server.scheme.hasPrefix("smtp") ? "%5B127.0.0.1%5D" : ""
        self.server = server
        socket = MailSocket(
            url: "\(server.scheme)://\(server.address)/\(path)", user: server.user ?? account.address, secret: secret,
            authority: account.authority, timeout: account.timeout, hear: transcript.hear)
    }

    func send(_ bytes: some Sequence<UInt8>) throws {
        do { try socket.send(Array(bytes)) } catch let failure as MailSocket.Failure { throw error(for: failure) }
    }

    /// Without its line break.
    func line() throws -> ArraySlice<UInt8> {
        while true {
            if let end = buffer.firstIndex(of: 10) {
                defer { buffer = buffer[(end + 1)...] }
                return buffer[..<end].dropLast(buffer[..<end].last == 13 ? 1 : 0)
            }
            guard buffer.count < 8 << 20 else { throw garbled }
            try fill(waiting: true)
        }
    }

    func bytes(_ count: Int) throws -> [UInt8] {
        while buffer.count < count { try fill(waiting: true) }
        defer { buffer = buffer.dropFirst(count) }
        return Array(buffer.prefix(count))
    }

    /// All that has come, without waiting.
    func drain() throws -> String {
        while try fill(waiting: false), buffer.count < 1 << 20 {}
        return String(decoding: exchange(&buffer, with: []), as: UTF8.self)
    }

    var garbled: Fault { Fault(tr("\(server.address) does not answer as a mail server")) }

    func refusal(_ words: some StringProtocol) -> ServerRefusal {
        ServerRefusal(description: "\(server.address): \(words.printable.shortened(to: 200))")
    }

    /// Returns whether anything has come.
    @discardableResult
    private func fill(waiting: Bool) throws -> Bool {
        do {
            guard let chunk = try socket.receive(waiting: waiting) else { return false }
            if buffer.startIndex > 0 { buffer = Array(buffer)[...] }
            buffer += chunk
            return true
        } catch let failure as MailSocket.Failure {
            throw error(for: failure)
        }
    }

    func error(for failure: MailSocket.Failure) -> any Error {
        let name = server.address
        return switch failure {
        case .signIn: transcript.error(from: server)
        case .certificate: Fault(tr("the certificate of \(name) is not trusted, so the password was not sent"))
        case .noTLS: Fault(tr("\(name) offers no TLS, so the password was not sent"))
        case .handshake: Fault(tr("TLS with \(name) failed; check the port, and the network"))
        case .garbled: garbled
        case .network(let cause): Fault(tr("the network failed on the way to \(name): \(cause)"))
        }
    }
}
