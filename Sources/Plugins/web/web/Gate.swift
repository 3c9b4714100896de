import HTTPServer
import Text

/// Lets in only the user's own browser, on the app's own pages.
struct Gate {
    let token: String
    let port: UInt16

    private var cookie: String { "opportunity-\(port)" }

    /// The answer to a request that may not go on.
    func stop(_ request: HTTPRequest) -> HTTPResponse? {
        // Another site can point its own name at 127.0.0.1, or have the browser send a request here.
        guard let host = request.headers["host"], ["127.0.0.1:\(port)", "localhost:\(port)"].contains(host),
            request.headers["origin"] ?? "http://\(host)" == "http://\(host)"
        else { return HTTPResponse("This is only for the app's own pages.", status: 403) }
        if request.path == "/", isToken(request.query["token"]) {
            var page = HTTPResponse(redirectingTo: "/")
            page.headers["Set-Cookie"] = "\(cookie)=\(token); Path=/; Max-Age=31536000; HttpOnly; SameSite=Strict"
            return page
        }
        // A calendar program has no cookie, so its address has a key that is good for nothing else.
        if request.path == "/windows.ics", request.query["key"].map({ $0.isSecretlyEqual(to: calendarKey) }) == true {
            return nil
        }
        guard isToken(request.cookies[cookie]) else {
            return HTTPResponse(tr("Open Opportunity from your applications, or run \"opp web\"."), status: 401)
        }
        let isForeign = ["cross-site", "same-site"].contains(request.headers["sec-fetch-site"])
        return isForeign && request.path != "/"
            ? HTTPResponse("This is only for the app's own pages.", status: 403) : nil
    }

    /// A third of the token, which leaves the rest as hard to guess as it needs to be.
    var calendarKey: String { String(token.suffix(16)) }

    private func isToken(_ text: String?) -> Bool { text.map { $0.isSecretlyEqual(to: token) } ?? false }
}
