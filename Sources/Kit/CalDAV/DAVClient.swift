import Bus
import EventLoop
import HTTP
import Sensing
import Text
import XML

/// Signs in to a CalDAV server, and makes its requests.
package final class DAVClient {
    package typealias Completion<Value> = (Result<Value, any Error>) -> Void

    /// What answers at an address is a web page, or takes no WebDAV requests.
    struct NotCalDAV: Error, CustomStringConvertible {
        let description: String
    }

    package struct Forbidden: Error, CustomStringConvertible {
        package let description: String
    }

    package static let namespaces = #"xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav""#

    /// As it is stored, with the password in it.
    let address: String
    private let timeout: Span
    private let limit: Int
    private let client: HTTPClient
    /// Whether the server has asked for Digest authentication, as Baïkal does.
    private var wantsDigest = false

    /// `limit` is the most bytes in a reply.
    package init(address: String, timeout: Span, limit: Int, on loop: EventLoop) {
        self.address = address
        self.timeout = timeout
        self.limit = limit
        client = HTTPClient(on: loop)
    }

    /// For PROPFIND and REPORT.
    package func ask(
        _ method: String, _ url: String, depth: Int, _ body: String, completion: @escaping Completion<[DAVResource]>
    ) {
        let headers = ["Depth": String(depth), "Content-Type": "application/xml; charset=utf-8"]
        send(method, url, headers: headers, body: body) { result in
            completion(Result { try Self.resources(in: result.get()) })
        }
    }

    /// Any status is a success here.
    package func send(
        _ method: String, _ url: String, headers: [String: String], body: String?, mayFollow: Bool = true,
        completion: @escaping Completion<Response>
    ) {
        guard url.urlScheme == "https" || (url.isLoopbackURL && address.isLoopbackURL) else {
            return completion(
                .failure(Fault("\(url.urlHost) is not reached by https, so it is not given the password")))
        }
        var request = Request(url, timeout: timeout, limit: limit)
        request.method = method
        request.body = body
        request.credentials = address.urlCredentials
        request.usesDigest = wantsDigest
        request.headers = headers
        client.send(request) { [unowned self] result in
            // libcurl does not carry a password to another host, which is where discovery often leads.
            if mayFollow, let moved = try? result.get(), moved.status == 401, moved.url.urlHost != url.urlHost {
                return send(method, moved.url, headers: headers, body: body, mayFollow: false, completion: completion)
            }
            if !wantsDigest, let refusal = try? result.get(), refusal.status == 401,
                refusal.headers["www-authenticate"]?.lowercased().contains("digest ") == true
            {
                wantsDigest = true
                return send(method, url, headers: headers, body: body, mayFollow: mayFollow, completion: completion)
            }
            completion(result.mapError { $0 })
        }
    }

    private static func resources(in response: Response) throws -> [DAVResource] {
        let host = response.url.urlHost
        let failure = response.retryableError(from: host)
        switch response.status {
        case 200..<300: break
        case 401:
            throw RetryableError(
                "\(failure); iCloud, Fastmail and accounts with two factors need an app password", wait: failure.wait)
        case 403: throw Forbidden(description: "\(failure)")
        case 405, 501: throw NotCalDAV(description: "\(failure); it takes no CalDAV requests at this address")
        default: throw failure
        }
        guard let root = try? XMLElement.parse(response.body), root.name == "multistatus" else {
            throw NotCalDAV(
                description: "\(host) does not answer as a CalDAV server does; perhaps it sent a page to sign in on")
        }
        return root.children.compactMap { element in
            let href = element.children.first { $0.name == "href" }?.text.trimmed
            return href.flatMap { $0.url(relativeTo: response.url) }.map { DAVResource(url: $0, element: element) }
        }
    }
}
