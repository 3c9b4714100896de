import Bus
import HTTPServer
import Settings
import Sharing
import Text

/// The routes. site/openapi.json describes each.
extension API {
    /// It gives nil if it sees to the answer itself.
    private typealias Handler = () throws -> HTTPResponse?

    func route(_ request: HTTPRequest, _ answer: HTTPServer.Exchange) throws -> HTTPResponse? {
        guard let path = Topic.name(in: request.path, after: "/v1/") else {
            guard ["GET", "HEAD"].contains(request.method),
                let page = HTTPResponse(
                    file: request.path == "/" ? "/index.html" : request.path, in: Plugins.bundledFolder + "/server/site"
                )
            else { throw Refusal(404, "there is no such page") }
            return page
        }
        let parts = path.split(separator: "/", maxSplits: 1).map(String.init)
        let name = parts.count == 2 && ["devices", "friends", "feeds"].contains(parts[0]) ? parts[1] : nil
        let methods = handlers(for: name == nil ? path : parts[0] + "/", name ?? "", request, answer)
        if let handler = methods[request.method] { return try handler() }
        guard !methods.isEmpty else { throw Refusal(404, "there is no such route") }
        var page = Refusal(405, "this route takes \(methods.keys.sorted().listed("or"))").page
        page.headers["Allow"] = methods.keys.sorted().joined(separator: ", ")
        return page
    }

    private func handlers(for path: String, _ name: String, _ request: HTTPRequest, _ answer: HTTPServer.Exchange)
        -> [String: Handler]
    {
        func own(_ work: @escaping (Caller) throws -> JSONObject?) -> Handler {
            { try work(self.caller(of: request)).map { HTTPResponse(json: $0) } }
        }
        /// Afterwards, all who could be affected get their news.
        func telling(_ work: @escaping (Caller) throws -> JSONObject) -> Handler {
            own { [self] caller in
                let before = try friendships.ids(ofFriendsOf: caller.account)
                let result = try work(caller)
                try waiting.wake(before + friendships.ids(ofFriendsOf: caller.account) + [caller.account])
                return result
            }
        }
        func body<Value>(_ read: (JSONObject) throws -> Value) throws -> Value {
            try reading { try read(request.json()) }
        }
        func friendName(_ form: JSONObject) throws -> String { try Friend.checked(name: form.required("name")) }
        switch path {
        case "server":
            return [
                "GET": { [self] in
                    HTTPResponse(
                        json: JSONObject(["signup": policy.signup, "providers": policy.providers.keys.sorted()]))
                }
            ]
        case "accounts": return ["POST": { try self.signUp(request, answer) }]
        case "sessions": return ["POST": { try self.signIn(request, answer) }]
        case "oauth/authorize": return ["GET": { try self.authorize(request, answer) }]
        case "oauth/callback": return ["GET": { try self.callBack(request, answer) }]
        case "oauth/token": return ["POST": { try self.redeem(request) }]
        case "account":
            return [
                "GET": own { try self.accounts.account($0.account).data + ["tells_access": true] },
                "PATCH": { try self.edit(request, answer) },
            ]
        case "account/deletion": return ["POST": { try self.delete(request, answer) }]
        case "account/export": return ["GET": own(export)]
        case "devices": return ["GET": own { try JSONObject(["devices": self.accounts.devices(of: $0)]) }]
        case "devices/":
            return [
                "DELETE": telling {
                    try self.accounts.revoke(device: name == "this" ? $0.device : name, of: $0.account)
                    return [:]
                }
            ]
        case "items":
            return [
                "GET": own { try self.vault.pull($0.account, since: Self.since(in: request)) },
                "POST": { try self.push(request, answer) },
            ]
        case "news": return ["GET": own { try self.waiting.news(request, answer, for: $0) }]
        case "invitations":
            return [
                "POST": telling { try JSONObject(["code": self.friendships.invite(body(friendName), by: $0.account)]) }
            ]
        case "friends":
            return [
                "POST": telling {
                    let (code, name) = try body { try ($0.text("code", upTo: 100), friendName($0)) }
                    try self.friendships.accept(code, from: name, by: $0.account)
                    return [:]
                }
            ]
        case "friends/":
            return [
                "PUT": telling {
                    let (share, version) = try body {
                        try (Share(data: $0), $0.optional("after_version", in: 0...1e15) ?? 0)
                    }
                    try self.friendships.set(share, with: name.lowercased(), of: $0.account, after: Int(version))
                    return [:]
                },
                "DELETE": telling {
                    try self.friendships.remove(name.lowercased(), of: $0.account)
                    return [:]
                },
            ]
        case "favours":
            return [
                "POST": telling {
                    let (friend, opp) = try body { try (friendName($0), $0.text("opp", upTo: 1000)) }
                    try self.friendships.addFavour(opp, for: friend, by: $0.account)
                    return [:]
                }
            ]
        case "favours/receipt":
            return [
                "POST": own {
                    try self.friendships.removeFavours(body { try $0.required("ids") }, for: $0.account)
                    return [:]
                }
            ]
        case "presence":
            return [
                "PUT": telling {
                    guard request.body.count <= 64 << 10 else { throw Refusal(413, "a presence may have 64 KiB") }
                    let (presence, age) = try body {
                        try (Presence(data: $0), $0.optional("location_age_s") ?? Span.zero)
                    }
                    try self.friendships.show(presence, positionAge: age, of: $0.account)
                    return [:]
                }
            ]
        case "feed":
            return [
                "PUT": own {
                    guard request.body.count <= Feeds.mostBytes else { throw Refusal(413, "a feed may have 256 KiB") }
                    let (key, calendar) = try body {
                        try ($0.text("key", upTo: 100), $0.required("calendar", as: String.self))
                    }
                    guard key.count >= 32, calendar.hasPrefix("BEGIN:VCALENDAR") else {
                        throw Refusal(400, "it takes a key of at least 32 characters, and an iCalendar text")
                    }
                    return try JSONObject(["path": self.feeds.publish(calendar, key: key, by: $0)])
                },
                "DELETE": own {
                    try self.feeds.remove(of: $0)
                    return [:]
                },
            ]
        case "feeds/":
            return ["GET": { try HTTPResponse(self.feeds.calendar(named: name), type: "text/calendar; charset=utf-8") }]
        default: return [:]
        }
    }

    private static func since(in request: HTTPRequest) throws -> Int {
        guard let since = Int(request.query["since"] ?? "0"), (0...1_000_000_000_000_000).contains(since) else {
            throw Refusal(400, "since: it is not a revision")
        }
        return since
    }

    private func push(_ request: HTTPRequest, _ answer: HTTPServer.Exchange) throws -> HTTPResponse? {
        let account = try caller(of: request).account
        let (entries, id, base): ([Vault.Entry], String, Int) = try reading {
            let form = try request.json()
            return try (form.required("items"), form.text("push", upTo: 64), form.required("base"))
        }
        // The token is checked again, since it may be revoked while the push waits.
        pushes.add { [self] in
            try vault.push(entries, id: id, base: base, to: caller(of: request).account)
        } then: { [self] revision in
            respond(answer) { try HTTPResponse(json: JSONObject(["revision": revision.get()])) }
            waiting.wake([account])
        }
        return nil
    }

    private func export(_ caller: Caller) throws -> JSONObject {
        try JSONObject([
            "account": accounts.account(caller.account).data, "devices": accounts.devices(of: caller),
            "items": vault.all(of: caller.account),
            "friends": friendships.friends(of: caller.account).map { $0.data.setting("presence", to: nil) },
            "presence": friendships.presence(of: caller.account), "feeds": feeds.all(of: caller.account),
        ])
    }
}
