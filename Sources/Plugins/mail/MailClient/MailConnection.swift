import Bus
internal import CCurl
import Glibc
import Settings
import Text

/// A connection to a mail server, on which libcurl has done TLS and the sign-in. It blocks, and one thread has it at a time.
///
/// IMAP and POP3 are then spoken directly, because libcurl's own commands cut long replies short and mark messages as read.
final class MailConnection: @unchecked Sendable {
    let handle = curl_easy_init()
    private let server: MailServer
    private let timeout: Span
    let transcript = SignInTranscript()
    private var buffer: ArraySlice<UInt8> = []

    static func open(_ server: MailServer, of account: MailAccount, key: MailAccount.Key) throws -> MailConnection {
        let (wire, code) = perform(on: server, account, key) { wire in
            opp_curl_set_long(wire.handle, CURLOPT_CONNECT_ONLY, 1)
            opp_curl_set_long(wire.handle, CURLOPT_TIMEOUT, account.timeout.seconds)
        }
        try wire.check(code)
        return wire
    }

    /// libcurl prefers Kerberos and NTLM where a server offers them, and tries nothing else if they fail. So this does.
    static func perform(
        on server: MailServer, _ account: MailAccount, _ key: MailAccount.Key, prepare: (MailConnection) -> Void
    ) -> (wire: MailConnection, code: CURLcode) {
        let first = MailConnection(preparing: server, account, key)
        prepare(first)
        let code = curl_easy_perform(first.handle)
        let isRefused = code == CURLE_AUTH_ERROR || code == CURLE_LOGIN_DENIED
        guard case .password = key, isRefused, first.transcript.offersWindowsSignIn else { return (first, code) }
        let second = MailConnection(preparing: server, account, key)
        prepare(second)
        opp_curl_set_text(second.handle, CURLOPT_LOGIN_OPTIONS, "AUTH=PLAIN;AUTH=LOGIN")
        return (second, curl_easy_perform(second.handle))
    }

    private init(preparing server: MailServer, _ account: MailAccount, _ key: MailAccount.Key) {
        self.server = server
        timeout = account.timeout
        // The path is the name in EHLO, where strict servers want a full one or an address. This one tells nothing.
        var texts: [(CURLoption, String?)] = [
            (
                CURLOPT_URL,
                "\(server.scheme)://\(server.address)/\(server.scheme.hasPrefix("smtp") ? "%5B127.0.0.1%5D" : "")"
            ),
            (CURLOPT_USERNAME, server.user ?? account.address),
            (CURLOPT_CAINFO, account.authority), (CURLOPT_PROXY, ""),
        ]
        switch key {
        case .password(let password): texts.append((CURLOPT_PASSWORD, password))
        case .bearer(let token): texts += [(CURLOPT_XOAUTH2_BEARER, token), (CURLOPT_LOGIN_OPTIONS, "AUTH=XOAUTH2")]
        }
        for case (let option, let text?) in texts { opp_curl_set_text(handle, option, text) }
        let numbers = [
            (CURLOPT_USE_SSL, Int(CURLUSESSL_ALL.rawValue)), (CURLOPT_NOSIGNAL, 1),
            (CURLOPT_CONNECTTIMEOUT, timeout.seconds), (CURLOPT_TCP_NODELAY, 1),
        ]
        for (option, number) in numbers { opp_curl_set_long(handle, option, number) }
        opp_curl_set_pointer(handle, CURLOPT_HEADERDATA, Unmanaged.passUnretained(transcript).toOpaque())
        opp_curl_set_writer(handle, CURLOPT_HEADERFUNCTION) { buffer, _, count, context in
            guard let context else { return count }
            let line = String(decoding: UnsafeRawBufferPointer(start: buffer, count: count), as: UTF8.self)
            Unmanaged<SignInTranscript>.fromOpaque(context).takeUnretainedValue().hear(line)
            return count
        }
    }

    deinit { curl_easy_cleanup(handle) }

    var socket: Int32 { opp_curl_socket(handle) }

    func send(_ bytes: some Sequence<UInt8>) throws {
        var rest = Array(bytes)[...]
        while !rest.isEmpty {
            var count = 0
            let code = rest.withUnsafeBytes { curl_easy_send(handle, $0.baseAddress, $0.count, &count) }
            if code == CURLE_AGAIN { try wait(for: POLLOUT) } else { try check(code) }
            rest = rest.dropFirst(count)
        }
    }

    /// Without its line break.
    func line() throws -> ArraySlice<UInt8> {
        while true {
            if let end = buffer.firstIndex(of: 10) {
                defer { buffer = buffer[(end + 1)...] }
                return buffer[..<end].dropLast(buffer[..<end].last == 13 ? 1 : 0)
            }
            guard buffer.count < 8 << 20 else { throw garbled }
            if try !fill() { try wait(for: POLLIN) }
        }
    }

    func bytes(_ count: Int) throws -> [UInt8] {
        while buffer.count < count { if try !fill() { try wait(for: POLLIN) } }
        defer { buffer = buffer.dropFirst(count) }
        return Array(buffer.prefix(count))
    }

    /// All that has come, without waiting.
    func drain() throws -> String {
        while try fill(), buffer.count < 1 << 20 {}
        return String(decoding: exchange(&buffer, with: []), as: UTF8.self)
    }

    var garbled: Fault { Fault(tr("\(server.address) does not answer as a mail server")) }

    func refusal(_ words: some StringProtocol) -> ServerRefusal {
        ServerRefusal(description: "\(server.address): \(words.printable.shortened(to: 200))")
    }

    private func fill() throws -> Bool {
        var code = CURLE_OK
        let chunk = [UInt8](unsafeUninitializedCapacity: 1 << 16) {
            code = curl_easy_recv(handle, $0.baseAddress, 1 << 16, &$1)
        }
        guard code != CURLE_AGAIN else { return false }
        try check(code == CURLE_OK && chunk.isEmpty ? CURLE_RECV_ERROR : code)
        if buffer.startIndex > 0 { buffer = Array(buffer)[...] }
        buffer += chunk
        return true
    }

    private func wait(for events: Int32) throws {
        var request = pollfd(fd: socket, events: Int16(events), revents: 0)
        if try attempt("wait", { poll(&request, 1, Int32(clamping: timeout.seconds * 1000)) }) == 0 {
            try check(CURLE_OPERATION_TIMEDOUT)
        }
    }

    func check(_ code: CURLcode) throws {
        let name = server.address
        switch code {
        case CURLE_OK: return
        case CURLE_LOGIN_DENIED, CURLE_AUTH_ERROR: throw transcript.error(from: server)
        case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE:
            throw Fault(tr("the certificate of \(name) is not trusted, so the password was not sent"))
        case CURLE_USE_SSL_FAILED: throw Fault(tr("\(name) offers no TLS, so the password was not sent"))
        case CURLE_SSL_CONNECT_ERROR: throw Fault(tr("TLS with \(name) failed; check the port, and the network"))
        case CURLE_WEIRD_SERVER_REPLY: throw garbled
        default:
            throw Fault(tr("the network failed on the way to \(name): \(String(cString: curl_easy_strerror(code)))"))
        }
    }
}
