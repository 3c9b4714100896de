import Bus
import Crypto
import HTTPServer
import Settings
import Text
import WebAccess

/// Lets in only the user's own browser and the devices that they have paired, on the app's own pages.
///
/// Behind a proxy every request comes from loopback, so where one comes from counts for nothing. Only a key does.
struct Gate {
    enum Verdict {
        /// The device is nil for the browser on this machine.
        case admit(Device?)
        case answer(HTTPResponse)
        /// A refusal of a key or a code that was not right.
        case wrongGuess(HTTPResponse)
    }

    static let trackerPath = "/owntracks"
    /// With this prefix, a browser takes the cookie only over HTTPS, and from no other host.
    private static let deviceCookie = "__Host-opportunity"
    private static let foreign = HTTPResponse("This is only for the app's own pages.", status: 403)

    let token: String
    let port: UInt16
    private let paths = Paths()

    /// A third of the token, which leaves the rest as hard to guess as it needs to be.
    var calendarKey: String { String(token.suffix(16)) }

    func judge(_ request: HTTPRequest) throws -> Verdict {
        // Another site can point its own name at 127.0.0.1, or have the browser send a request here.
        let host = request.headers["host"]?.lowercased() ?? ""
        let isLocal = ["127.0.0.1:\(port)", "localhost:\(port)"].contains(host)
        let address = isLocal ? nil : try? Config(paths).optional(PublicAddress.setting)
        let origin = address?.origin ?? "http://\(host)"
        guard isLocal || address?.host == host, (request.headers["origin"] ?? origin) == origin else {
            return .answer(Self.foreign)
        }
        let verdict = try isLocal ? judge(local: request) : judge(remote: request)
        let isForeign = ["cross-site", "same-site"].contains(request.headers["sec-fetch-site"])
        if case .admit = verdict, isForeign, request.path != "/" { return .answer(Self.foreign) }
        return verdict
    }

    /// Browsers keep a cookie for 400 days at most, so each visit to the first page sets it again.
    static func renewedCookie(in request: HTTPRequest) -> String? {
        request.path == "/" ? request.cookies[deviceCookie].map { cookie(withKey: $0) } : nil
    }

    private func judge(local request: HTTPRequest) -> Verdict {
        let cookie = "opportunity-\(port)"
        if request.path == "/", isToken(request.query["token"]) {
            var page = HTTPResponse(redirectingTo: "/")
            page.headers["Set-Cookie"] = "\(cookie)=\(token); Path=/; Max-Age=31536000; HttpOnly; SameSite=Strict"
            return .answer(page)
        }
        // A calendar program has no cookie, so its address has a key that is good for nothing else.
        if request.path == "/windows.ics", request.query["key"]?.isSecretlyEqual(to: calendarKey) == true {
            return .admit(nil)
        }
        if isToken(request.cookies[cookie]) { return .admit(nil) }
        let refusal = HTTPResponse(tr("Open Opportunity from your applications."), status: 401)
        let guess = request.cookies[cookie] ?? request.query["token"] ?? request.query["key"]
        return guess == nil ? .answer(refusal) : .wrongGuess(refusal)
    }

    private func judge(remote request: HTTPRequest) throws -> Verdict {
        if request.path == Self.trackerPath { return try judge(tracker: request) }
        let key = request.cookies[Self.deviceCookie]
        let device = try key.flatMap { try Devices(paths).device(withKey: $0, of: .browser) }
        if request.path == "/pair", request.method == "GET" { return try pair(request, knownAs: device) }
        if let device { return .admit(device) }
        var refusal = Self.notice(tr("This device is not paired. Open Opportunity on your computer, and choose Phone."))
        guard key != nil else { return .answer(refusal) }
        // A device that has been removed also loses what it kept for being offline.
        refusal.headers["Set-Cookie"] = Self.cookie(withKey: "", life: .zero)
        refusal.headers["Clear-Site-Data"] = "\"storage\""
        return .wrongGuess(refusal)
    }

    private func judge(tracker request: HTTPRequest) throws -> Verdict {
        let refusal = HTTPResponse("This device is not paired.", status: 401)
        guard let header = request.headers["authorization"] else { return .answer(refusal) }
        let credentials = [UInt8](base64: String(header.trimmingPrefix("Basic "))) ?? []
        let key = String(decoding: credentials, as: UTF8.self).drop { $0 != ":" }.dropFirst()
        return try Devices(paths).device(withKey: String(key), of: .owntracks).map(Verdict.admit)
            ?? .wrongGuess(refusal)
    }

    private func pair(_ request: HTTPRequest, knownAs device: Device?) throws -> Verdict {
        let now = Timestamp.now.instant
        return try Devices.change(paths) { devices in
            let isInvited = devices.redeem(request.query["code"] ?? "", at: now)
            var page = HTTPResponse(redirectingTo: "/#/phone")
            guard device == nil else { return .answer(page) }
            guard isInvited else {
                return .wrongGuess(Self.notice(tr("This link is used or too old. Make a new one on your computer.")))
            }
            let name = Device.name(forUserAgent: request.headers["user-agent"] ?? "")
            page.headers["Set-Cookie"] = try Self.cookie(withKey: devices.add(.browser, named: name, at: now).key)
            return .answer(page)
        }
    }

    /// It is Lax, since a camera app's link counts as another site's. No GET changes anything.
    private static func cookie(withKey key: String, life: Span = .days(400)) -> String {
        "\(deviceCookie)=\(key); Path=/; Max-Age=\(life.seconds); Secure; HttpOnly; SameSite=Lax"
    }

    /// A refusal that can be read on a phone, where plain text is shown too small.
    private static func notice(_ text: String) -> HTTPResponse {
        let head = "<!doctype html><meta name=\"viewport\" content=\"width=device-width\"><title>Opportunity</title>"
        return HTTPResponse("\(head)<p>\(text.escapedAsMarkup)</p>", status: 401, type: "text/html; charset=utf-8")
    }

    private func isToken(_ text: String?) -> Bool { text?.isSecretlyEqual(to: token) ?? false }
}
