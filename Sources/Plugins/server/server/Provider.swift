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
        switch kind {
        case .x:
            let api = base ?? "https://api.x.com"
            return endpoints(
                authorize: (base ?? "https://x.com") + "/i/oauth2/authorize", token: api + "/2/oauth2/token",
                identity: api + "/2/users/me")
        case .google:
            let discovery = (base ?? "https://accounts.google.com") + "/.well-known/openid-configuration"
            let found = try object(Request(discovery, timeout: Self.timeout))
            return try endpoints(
                authorize: found.required("authorization_endpoint"), token: found.required("token_endpoint"),
                identity: found.required("userinfo_endpoint"))
        }
    }

    private func endpoints(authorize: String, token: String, identity: String) -> Endpoints {
        var client = OAuthClient(
            id: id, secret: secret, authorizeURL: authorize, tokenURL: token, timeout: Self.timeout)
        client.usesBasic = kind == .x
        return Endpoints(client: client, identityURL: identity)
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
