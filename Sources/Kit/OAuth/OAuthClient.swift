import Bus
import Crypto
import HTTP
import Settings
import Text

/// OAuth 2 for an installed program: the code flow with PKCE, and refreshing.
package struct OAuthClient: Equatable, Sendable {
    package struct Tokens {
        package let access: String
        package let refresh: String?
        package let lifetime: Span
        /// Nil if all that was asked for was granted.
        package let scopes: [String]?
    }

    /// The user has to sign in again.
    package struct DeadGrant: Error, CustomStringConvertible {
        package let description = "the sign-in has expired or was revoked"
    }

    /// One try at signing in.
    package struct Attempt: Sendable {
        package let redirect: String
        package let state = Crypto.randomText()
        let verifier = Crypto.randomText()

        package init(redirect: String) { self.redirect = redirect }
    }

    let id: String
    let secret: String?
    let authorizeURL: String
    let tokenURL: String
    let timeout: Span
    /// X wants the secret as HTTP Basic.
    package var usesBasic = false

    package init(id: String, secret: String?, authorizeURL: String, tokenURL: String, timeout: Span) {
        self.id = id
        self.secret = secret
        self.authorizeURL = authorizeURL
        self.tokenURL = tokenURL
        self.timeout = timeout
    }

    /// Where the user's browser is sent.
    package func address(for attempt: Attempt, scope: String, extras: [(String, String)] = []) -> String {
        let query = [
            ("client_id", id), ("redirect_uri", attempt.redirect), ("response_type", "code"), ("scope", scope),
            ("state", attempt.state), ("code_challenge", Crypto.hash(attempt.verifier)),
            ("code_challenge_method", "S256"),
        ]
        return Request(authorizeURL, query: query + extras, timeout: timeout).url
    }

    package func request(exchanging code: String, from attempt: Attempt) -> Request {
        request([
            ("grant_type", "authorization_code"), ("code", code), ("code_verifier", attempt.verifier),
            ("redirect_uri", attempt.redirect),
        ])
    }

    package func request(refreshing token: String) -> Request {
        request([("grant_type", "refresh_token"), ("refresh_token", token)])
    }

    /// Reads the reply to either request.
    package func tokens(in response: Response) throws -> Tokens {
        let fields = try? JSONObject(parsing: response.body)
        guard response.isSuccess, let fields, let access: String = try? fields.required("access_token") else {
            let error: String? = try? fields?.optional("error")
            if error == "invalid_grant" { throw DeadGrant() }
            let said = [error, try? fields?.optional("error_description")].compactMap { $0?.shortened(to: 160) }
            throw Fault(
                (["\(tokenURL.urlHost) gave no token (HTTP \(response.status))"] + said).joined(separator: ": "))
        }
        return try Tokens(
            access: access, refresh: fields.optional("refresh_token"),
            lifetime: (try? fields.optional("expires_in")) ?? .hours(1),
            scopes: fields.optional("scope", as: String.self)?.split(separator: " ").map(String.init))
    }

    private func request(_ fields: [(String, String)]) -> Request {
        var request = Request(tokenURL, timeout: timeout)
        request.body = Request.form(
            fields + [("client_id", id)] + (secret.flatMap { usesBasic ? nil : [("client_secret", $0)] } ?? []))
        if usesBasic { request.credentials = secret.map { (id, $0) } }
        return request
    }

}

extension OAuthClient {
    /// Google's, with the client that the user has registered there.
    package init(google config: Config) throws {
        guard let id = try config.optional(.googleClient) else {
            throw Fault(
                """
                Google needs an OAuth client of your own. Make one of the type "Desktop app" at \
                https://console.cloud.google.com/apis/credentials, enable the Calendar API, and run \
                "opp config set google.client-id" and "opp config set google.client-secret"
                """)
        }
        let base = try config.optional(.googleURL)
        try self.init(
            id: id, secret: config.optional(.googleSecret),
            authorizeURL: (base ?? "https://accounts.google.com") + "/o/oauth2/v2/auth",
            tokenURL: (base ?? "https://oauth2.googleapis.com") + "/token", timeout: config.value(.httpTimeout))
    }
}
