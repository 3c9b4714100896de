import Bus
import EventLoop
import HTTP
import HTTPServer
import Text

extension OAuthClient {
    /// Has the user sign in with a browser, which is then sent back to a port on this machine.
    package func signIn(scope: String, extras: [(String, String)] = [], open: (String) throws -> Void) throws -> Tokens
    {
        let loop = try EventLoop()
        var attempt: Attempt?
        var outcome = Result<String, Fault>.failure(Fault("nobody signed in within 10 min"))
        func receive(_ visit: HTTPRequest) -> (status: Int, text: String) {
            guard let attempt, visit.query["state"] == attempt.state else {
                return (400, "This is not the sign-in that Opportunity is waiting for.")
            }
            loop.stop()
            guard let code = visit.query["code"] else {
                let error = visit.query["error"] ?? "no code came"
                outcome = .failure(
                    Fault(
                        error == "access_denied"
                            ? "access was not allowed" : "the sign-in failed: \(error.shortened(to: 100))"))
                return (200, "Opportunity was not given access. You can close this tab.")
            }
            outcome = .success(code)
            return (200, "Signed in. You can close this tab and go back to Opportunity.")
        }
        let server = try HTTPServer(.loopback(port: 0), on: loop) { visit, answer in
            let (status, text) = receive(visit)
            answer(HTTPResponse(text, status: status))
        }
        let started = Attempt(redirect: server.url)
        attempt = started
        let timeout = Timer(on: loop) { loop.stop() }
        timeout.set(after: .seconds(600))
        try open(address(for: started, scope: scope, extras: extras))
        try withExtendedLifetime((server, timeout), loop.run)
        return try tokens(in: HTTPClient.fetch(request(exchanging: outcome.get(), from: started)))
    }
}
