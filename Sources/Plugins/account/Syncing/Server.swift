import Bus
import Client
import HTTP
import Linux
import Settings
import Text

/// The server's API, as this device.
package struct Server: Sendable {
    package struct Refusal: Error, CustomStringConvertible {
        package let status: Int
        package let description: String
    }

    package let url: String
    let token: String?
    let timeout: Span

    package init(_ url: String, token: String? = nil, config: Config) throws {
        self.url = try Setting.accountServer.read(url)
        self.token = token
        timeout = try config.value(.httpTimeout)
    }

    /// The one that the user is signed in to.
    package init(_ config: Config) throws {
        guard let url = try config.optional(.accountServer), let token = try config.optional(.accountToken) else {
            throw Fault(tr("you are not signed in; run \"opp account login\""))
        }
        try self.init(url, token: token, config: config)
        try requireIssuer(of: token)
    }

    /// A token goes only to the server that it was first used with, whatever the settings come to say.
    private func requireIssuer(of token: String) throws {
        let path = "\(Paths().folder(of: "account"))/issuer-\(token.fingerprint)"
        guard let issuer = try Files.textIfPresent(at: path, limit: 1 << 16) else {
            return try Files.replace(path, with: url)
        }
        guard issuer == url else {
            throw Fault(tr("you signed in at \(issuer.urlHost), and not at \(url.urlHost); run \"opp account login\""))
        }
    }

    @discardableResult
    package func call(_ method: String, _ path: String, _ body: JSONObject? = nil) throws -> JSONObject {
        try read(HTTPClient.fetch(request(method, path, body)))
    }

    package func request(_ method: String, _ path: String, _ body: JSONObject? = nil) -> Request {
        var request = Request("\(url)/v1/\(path)", timeout: timeout, limit: 128 << 20)
        request.method = method
        request.body = body?.json.description
        request.followsRedirects = false
        request.headers["Content-Type"] = body.map { _ in "application/json" }
        request.headers["Authorization"] = token.map { "Bearer " + $0 }
        return request
    }

    package func read(_ response: Response) throws -> JSONObject {
        let object = try? JSONObject(parsing: response.body)
        if response.isSuccess, let object { return object }
        guard let said: String = try? object?.optional("error") else {
            throw Fault(tr("\(url.urlHost) does not answer as an Opportunity server (HTTP \(response.status))"))
        }
        let isExpired = response.status == 401 && token != nil
        throw Refusal(
            status: response.status,
            description: isExpired
                ? tr("sign in again with \"opp account login\"; your changes are kept until then")
                : said.shortened(to: 300))
    }

}
