import Bus
import CCurl
import Glibc

/// A connection to a mail server, on which libcurl does TLS and the sign-in. It blocks, and one thread has it at a time.
package final class MailSocket {
    package enum Secret {
        /// With `plainly`, it is sent by PLAIN or LOGIN, whatever else the server offers.
        case password(String, plainly: Bool)
        case bearer(String)
    }

    package enum Failure: Error, Equatable {
        case signIn, certificate, noTLS, handshake, garbled
        /// With libcurl's words for it.
        case network(String)

        fileprivate init(_ code: CURLcode) {
            self =
                switch code {
                case CURLE_LOGIN_DENIED, CURLE_AUTH_ERROR: .signIn
                case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE: .certificate
                case CURLE_USE_SSL_FAILED: .noTLS
                case CURLE_SSL_CONNECT_ERROR: .handshake
                case CURLE_WEIRD_SERVER_REPLY: .garbled
                default: .network(String(cString: curl_easy_strerror(code)))
                }
        }
    }

    private let handle = curl_easy_init()
    private let timeout: Span
    private let hear: (String) -> Void
    private var unsent: ArraySlice<UInt8> = []
    /// Whether the server has been given the whole of a posted message.
    package private(set) var hasPostedAll = false

    /// `authority` is a file of certificates to trust. `hear` is given each line that the server says to libcurl.
    package init(
        url: String, user: String, secret: Secret, authority: String?, timeout: Span, hear: @escaping (String) -> Void
    ) {
        self.timeout = timeout
        self.hear = hear
        var texts: [(CURLoption, String?)] = [
            (CURLOPT_URL, url), (CURLOPT_USERNAME, user), (CURLOPT_CAINFO, authority), (CURLOPT_PROXY, ""),
        ]
        switch secret {
        case .password(let password, let plainly):
            texts += [(CURLOPT_PASSWORD, password), (CURLOPT_LOGIN_OPTIONS, plainly ? "AUTH=PLAIN;AUTH=LOGIN" : nil)]
        case .bearer(let token):
            texts += [(CURLOPT_XOAUTH2_BEARER, token), (CURLOPT_LOGIN_OPTIONS, "AUTH=XOAUTH2")]
        }
        for case (let option, let text?) in texts { opp_curl_set_text(handle, option, text) }
        let numbers = [
            (CURLOPT_USE_SSL, Int(CURLUSESSL_ALL.rawValue)), (CURLOPT_NOSIGNAL, 1),
            (CURLOPT_CONNECTTIMEOUT, timeout.seconds), (CURLOPT_TCP_NODELAY, 1),
        ]
        for (option, number) in numbers { opp_curl_set_long(handle, option, number) }
        opp_curl_set_pointer(handle, CURLOPT_HEADERDATA, Unmanaged.passUnretained(self).toOpaque())
        opp_curl_set_writer(handle, CURLOPT_HEADERFUNCTION) { buffer, _, count, context in
            let line = String(decoding: UnsafeRawBufferPointer(start: buffer, count: count), as: UTF8.self)
            MailSocket.from(context)?.hear(line)
            return count
        }
    }

    deinit {
        // libcurl takes its leave of the server here, and must not call back into an object that is going.
        opp_curl_set_pointer(handle, CURLOPT_HEADERDATA, nil)
        curl_easy_cleanup(handle)
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> MailSocket? {
        context.map { Unmanaged<MailSocket>.fromOpaque($0).takeUnretainedValue() }
    }

    package var descriptor: Int32 { opp_curl_socket(handle) }

    /// The code of the last SMTP reply.
    package var status: Int { opp_curl_status(handle) }

    /// Signs in, and leaves the rest to `send` and `receive`.
    package func connect() throws(Failure) {
        opp_curl_set_long(handle, CURLOPT_CONNECT_ONLY, 1)
        opp_curl_set_long(handle, CURLOPT_TIMEOUT, timeout.seconds)
        try check(curl_easy_perform(handle))
    }

    /// Signs in and sends one message by SMTP.
    package func post(_ message: [UInt8], from sender: String, to recipients: [String]) throws(Failure) {
        let list = recipients.reduce(nil) { curl_slist_append($0, "<\($1)>") } as UnsafeMutablePointer<curl_slist>?
        defer { curl_slist_free_all(list) }
        unsent = message[...]
        opp_curl_set_text(handle, CURLOPT_MAIL_FROM, "<\(sender)>")
        opp_curl_set_pointer(handle, CURLOPT_MAIL_RCPT, list)
        opp_curl_set_pointer(handle, CURLOPT_READDATA, Unmanaged.passUnretained(self).toOpaque())
        opp_curl_set_long(handle, CURLOPT_UPLOAD, 1)
        opp_curl_set_long(handle, CURLOPT_TIMEOUT, 6 * timeout.seconds)
        opp_curl_set_writer(handle, CURLOPT_READFUNCTION) { buffer, _, room, context in
            guard let buffer, let socket = MailSocket.from(context) else { return 0 }
            let bytes = Array(socket.unsent.prefix(room))
            memcpy(buffer, bytes, bytes.count)
            socket.unsent = socket.unsent.dropFirst(room)
            socket.hasPostedAll = bytes.isEmpty
            return bytes.count
        }
        try check(curl_easy_perform(handle))
    }

    package func send(_ bytes: [UInt8]) throws {
        var rest = bytes[...]
        while !rest.isEmpty {
            var count = 0
            let code = rest.withUnsafeBytes { curl_easy_send(handle, $0.baseAddress, $0.count, &count) }
            if code == CURLE_AGAIN { try wait(for: POLLOUT) } else { try check(code) }
            rest = rest.dropFirst(count)
        }
    }

    /// The next bytes. If none have come, it waits for some, or else gives nil.
    package func receive(waiting: Bool) throws -> [UInt8]? {
        while true {
            var code = CURLE_OK
            let chunk = [UInt8](unsafeUninitializedCapacity: 1 << 16) {
                code = curl_easy_recv(handle, $0.baseAddress, 1 << 16, &$1)
            }
            guard code == CURLE_AGAIN else {
                try check(code == CURLE_OK && chunk.isEmpty ? CURLE_RECV_ERROR : code)
                return chunk
            }
            guard waiting else { return nil }
            try wait(for: POLLIN)
        }
    }

    private func wait(for events: Int32) throws {
        var request = pollfd(fd: descriptor, events: Int16(events), revents: 0)
        if try attempt("wait", { poll(&request, 1, Int32(clamping: timeout.seconds * 1000)) }) == 0 {
            try check(CURLE_OPERATION_TIMEDOUT)
        }
    }

    private func check(_ code: CURLcode) throws(Failure) {
        guard code == CURLE_OK else { throw Failure(code) }
    }
}
