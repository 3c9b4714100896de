import Bus
import Crypto
import HTTP
import HTTPServer
import OAuth
import Text

/// A sign-in by Google or X that is under way.
struct SignIn {
    enum Stage {
        case atProvider(Provider, Provider.Endpoints, OAuthClient.Attempt)
        case done(account: Int)
    }

    /// The device's side: where its listener is, and what it must prove to get the token.
    let redirect: String
    let state: String
    let challenge: String
    let device: String
    let until = ContinuousClock.now + .seconds(600)
    var stage: Stage

    func page(_ key: String, _ value: String) -> HTTPResponse {
        HTTPResponse(redirectingTo: Request(redirect, query: [(key, value), ("state", state)], timeout: .zero).url)
    }
}

/// Two code flows with PKCE, one inside the other: the device's with this server, and this server's with the provider.
/// The device's ends on its own loopback, so a link that is sent to someone else gives the sender nothing.
extension API {
    func authorize(_ request: HTTPRequest, _ answer: HTTPServer.Exchange) throws -> HTTPResponse? {
        guard let provider = policy.providers[request.query["client_id"] ?? ""], let url = policy.url else {
            throw Refusal(400, "this server has no such way of signing in")
        }
        guard let redirect = request.query["redirect_uri"], redirect.hasPrefix("http://127.0.0.1:"),
            UInt16(redirect.dropFirst(17)) != nil,
            let state = request.query["state"], let challenge = request.query["code_challenge"],
            state.utf8.count <= 200,
            challenge.utf8.count == 43
        else { throw Refusal(400, "it takes a redirect_uri on 127.0.0.1, a state and a code_challenge") }
        try limiter.count("oauth " + address(of: request), upTo: 3 * policy.attempts)
        fetching.run {
            Result { try provider.endpoints() }
        } then: { [self] result in
            respond(answer) {
                let endpoints = try result.mapError { Refusal(502, "\($0)") }.get()
                let attempt = OAuthClient.Attempt(redirect: url + "/v1/oauth/callback")
                signIns[attempt.state] = SignIn(
                    redirect: redirect, state: state, challenge: challenge,
                    device: (request.query["device"] ?? "device").shortened(to: 100),
                    stage: .atProvider(provider, endpoints, attempt))
                return HTTPResponse(
                    redirectingTo: endpoints.client.address(
                        for: attempt, scope: provider.scope,
                        extras: provider.kind == .google ? [("nonce", Crypto.randomText())] : []))
            }
        }
        return nil
    }

    func callBack(_ request: HTTPRequest, _ answer: HTTPServer.Exchange) throws -> HTTPResponse? {
        guard var signIn = take(request.query["state"]),
            case .atProvider(let provider, let endpoints, let attempt) = signIn.stage
        else {
            throw Refusal(400, "this sign-in is unknown or too old; start again")
        }
        guard let code = request.query["code"] else {
            return signIn.page("error", (request.query["error"] ?? "access_denied").shortened(to: 100))
        }
        fetching.run {
            Result { try provider.person(with: code, from: attempt, at: endpoints) }
        } then: { [self] result in
            do {
                let (identity, name) = try result.get()
                let known = try accounts.find(identity: identity)?.id
                guard known != nil || policy.signup == .open else { throw Refusal.closed }
                signIn.stage = try .done(
                    account: known ?? accounts.create(name: name, email: nil, passwordHash: nil, identity: identity))
                let code = Crypto.randomText()
                signIns[code] = signIn
                answer(signIn.page("code", code))
            } catch { answer(signIn.page("error", "\(error)")) }
        }
        return nil
    }

    func redeem(_ request: HTTPRequest) throws -> HTTPResponse {
        let form = String(decoding: request.body.prefix(4096), as: UTF8.self).formFields
        guard let signIn = take(form["code"]), case .done(let account) = signIn.stage,
            Crypto.hash(form["code_verifier"] ?? "") == signIn.challenge
        else { throw Refusal(400, "invalid_grant") }
        return try HTTPResponse(
            json: JSONObject([
                "access_token": accounts.addDevice(named: signIn.device, to: accounts.account(account).id),
                "token_type": "Bearer",
            ]))
    }

    private func take(_ key: String?) -> SignIn? {
        signIns.removeValue(forKey: key ?? "").flatMap { $0.until > .now ? $0 : nil }
    }
}
