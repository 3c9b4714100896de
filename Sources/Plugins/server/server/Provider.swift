import Bus
import HTTP
import OAuth
import Text

/// Google or X, as a way of signing in. Its calls block.
struct Provider: Sendable {
    enum Kind: String { case google, x }

    struct Endpoints: Sendable {
        let client: OAuthClient
        let identityURL: String
    }

    private static let timeout = Span.seconds(15)

    let kind: Kind
    let id: String
    let secret: String?
    let base: String?

    var scope: String { kind == .google ? "openid" : "users.read tweet.read" }

    func endpoints() throws -> Endpoints {
        var urls =
            [(base ?? "https://x.com") + "/i/oauth2/authorize"]
            + ["/2/oauth2/token", "/2/users/me"].map { (base ?? "https://api.x.com") + $0 }
        if kind == .google {
            let found = try object(
                Request(
                    (base ?? "https://accounts.google.com") + "/.well-known/openid-configuration", timeout: Self.timeout
                ))
            urls = try ["authorization_endpoint", "token_endpoint", "userinfo_endpoint"].map { try found.required($0) }
        }
        var client = OAuthClient(
            id: id, secret: secret, authorizeURL: urls[0], tokenURL: urls[1], timeout: Self.timeout)
        client.usesBasic = kind == .x
        return Endpoints(client: client, identityURL: urls[2])
    }

    /// The provider itself is asked whose token it is, so there is no signature to check.
    func person(with code: String, from attempt: OAuthClient.Attempt, at endpoints: Endpoints) throws -> (
        identity: String, name: String
    ) {
        let tokens = try endpoints.client.tokens(
            in: HTTPClient.fetch(endpoints.client.request(exchanging: code, from: attempt)))
        var request = Request(endpoints.identityURL, timeout: Self.timeout)
        request.headers["Authorization"] = "Bearer " + tokens.access
        let person: JSONObject = try kind == .x ? object(request).required("data") : object(request)
        return try (
            "\(kind) \(person.text(kind == .x ? "id" : "sub", upTo: 255))",
            ((try? person.optional("name")) ?? "").shortened(to: 100)
        )
    }

    private func object(_ request: Request) throws -> JSONObject {
        let response = try HTTPClient.fetch(request)
        guard response.isSuccess else { throw Fault("\(request.host) answered HTTP \(response.status)") }
        return try JSONObject(parsing: response.body)
    }
}
