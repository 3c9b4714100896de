import Bus
import CCurl
import Linux
import Text

/// One request in flight: libcurl's easy handle and what has come so far.
final class Transfer {
    /// CURLAUTH_BASIC and CURLAUTH_DIGEST, which Swift cannot import.
    private static let basic = 1
    private static let digest = 2

    let handle: UnsafeMutableRawPointer
    let completion: (Result<Response, Fault>) -> Void
    var streaming: (([UInt8]) -> Void)?
    private let request: Request
    private var headerList: UnsafeMutablePointer<curl_slist>?

    private var body: [UInt8] = []
    private var isTooLarge = false

    init(_ request: Request, completion: @escaping (Result<Response, Fault>) -> Void) {
        guard let handle = curl_easy_init() else { preconditionFailure("out of memory") }
        self.handle = handle
        self.request = request
        self.completion = completion
        for (name, value) in request.headers {
            headerList = curl_slist_append(headerList, "\(name): \(value.printable)")
        }
        let texts: [(CURLoption, String?)] = [
            (CURLOPT_URL, request.url), (CURLOPT_USERAGENT, "Opportunity/\(Release.version)"),
            (CURLOPT_PROTOCOLS_STR, "http,https"), (CURLOPT_ACCEPT_ENCODING, ""),
            (CURLOPT_REDIR_PROTOCOLS_STR, request.url.urlScheme == "https" ? "https" : "http,https"),
            (CURLOPT_CUSTOMREQUEST, request.method), (CURLOPT_COPYPOSTFIELDS, request.body),
            (CURLOPT_USERNAME, request.credentials?.user), (CURLOPT_PASSWORD, request.credentials?.password),
            (CURLOPT_NOPROXY, request.url.isLoopbackURL ? "*" : nil),
            (CURLOPT_CAINFO, Environment.value("SSL_CERT_FILE")),
        ]
        for case (let option, let text?) in texts { opp_curl_set_text(handle, option, text) }
        let numbers = [
            (CURLOPT_TIMEOUT, min(request.timeout, .hours(1)).seconds),
            (CURLOPT_FOLLOWLOCATION, request.followsRedirects ? 1 : 0),
            (CURLOPT_MAXREDIRS, 5), (CURLOPT_POSTREDIR, request.method == nil ? 0 : 7),
            (CURLOPT_NOSIGNAL, 1), (CURLOPT_HTTPAUTH, request.usesDigest ? Self.digest : Self.basic),
            (CURLOPT_FORBID_REUSE, 1),
        ]
        for (option, number) in numbers { opp_curl_set_long(handle, option, number) }
        if var bytes = request.binaryBody {
            opp_curl_set_long(handle, CURLOPT_POSTFIELDSIZE, bytes.count)
            opp_curl_set_pointer(handle, CURLOPT_COPYPOSTFIELDS, &bytes)
        }
        opp_curl_set_pointer(handle, CURLOPT_HTTPHEADER, headerList)
        opp_curl_set_pointer(handle, CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque())
        opp_curl_set_writer(handle, CURLOPT_WRITEFUNCTION) {
            Transfer.from($3)?.take(body: Transfer.bytes($0, $2)) ?? 0
        }

    }

    deinit {
        curl_easy_cleanup(handle)
        curl_slist_free_all(headerList)
    }

    /// No message has the URL in it.
    func result(_ code: CURLcode) -> Result<Response, Fault> {
        let host = request.host
        guard code == CURLE_OK else {
            let cause =
                switch code {
                case _ where isTooLarge:
                    "the reply from \(host) is larger than the limit of \(Files.size(request.limit))"
                case CURLE_OPERATION_TIMEDOUT: "\(host) timed out after \(request.timeout.spoken)"
                case CURLE_COULDNT_RESOLVE_HOST: "cannot find \(host); is the network up?"
                case CURLE_COULDNT_CONNECT: "cannot connect to \(host)"
                case CURLE_PEER_FAILED_VERIFICATION: "the certificate of \(host) is not trusted"
                default: "\(host): \(String(cString: curl_easy_strerror(code)))"
                }
            return .failure(Fault(cause))
        }
        let wait = opp_curl_retry_after(handle)
        return .success(
            Response(
                url: opp_curl_final_url(handle).map { String(cString: $0).withoutCredentials } ?? request.url,
                status: opp_curl_status(handle), headers: headers, body: body,
                retryAfter: wait > 0 ? min(.seconds(wait), .longest) : nil))
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> Transfer? {
        context.map { Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }
    }

    private static func bytes(_ start: UnsafeMutablePointer<CChar>?, _ count: Int) -> [UInt8] {
        Array(UnsafeRawBufferPointer(start: start, count: count))
    }

    private func take(body bytes: [UInt8]) -> Int {
        if let streaming {
            streaming(bytes)
            return bytes.count
        }
        isTooLarge = body.count + bytes.count > request.limit
        if isTooLarge { return 0 }
        body += bytes
        return bytes.count
    }

    /// The headers of the last reply, after any redirects, by their names in lower case.
    private var headers: [String: String] {
        var all: [String: String] = [:]
        var previous: UnsafeMutablePointer<curl_header>?
        while let header = curl_easy_nextheader(handle, UInt32(CURLH_HEADER), -1, previous) {
            all[String(cString: header.pointee.name).lowercased()] = String(cString: header.pointee.value)
            previous = header
        }
        return all
    }
}
