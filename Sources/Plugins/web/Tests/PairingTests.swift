import Bus
import EventLoop
import Settings
import TestSupport
import Testing
import Text
import WebAccess

@testable import web

/// curl plays the proxy, which passes the public name on in the Host header.
struct PairingTests {
    private static let origin = "https://opp.example"

    let box: Sandbox
    let address: String
    private let web: Child

    init() throws {
        box = try Sandbox()
        try box.opp("config", "set", "web.url", Self.origin + "/")
        let web = try box.start("opp", "web", "--port", "0", "--no-open")
        self.web = web
        address = try eventually("the address") { web.output.hasSuffix("\n") ? web.output.trimmed : nil }
    }

    private func ask(_ path: String, key: String? = nil, _ words: String...) throws -> String {
        let cookie = key.map { ["-H", "Cookie: __Host-opportunity=\($0)"] } ?? []
        let request = ["curl", "-si", "-H", "Host: opp.example", "http://\(address.urlHost)\(path)"]
        return try box.start(request + cookie + words).finish().output
    }

    private func post(_ path: String, _ body: String, key: String) throws -> JSONObject {
        let page = try ask(path, key: key, "-H", "Origin: \(Self.origin)", "--json", body)
        return try #require(page.split(separator: "\r\n").last.map(String.init)?.jsonObjects.first, "\(page)")
    }

    private func link() throws -> String {
        try String(#require(box.opp("pair", "--json").jsonObjects.first).required("url", as: String.self).urlPath)
    }

    private func pair() throws -> String {
        try String(#require(ask(link()).firstMatch(of: #/__Host-opportunity=([\w-]+)/#)).1)
    }

    /// The status of each route, with those that have no entry in the table.
    private func statuses(key: String?, _ more: String...) throws -> Set<String> {
        let others = ["/", "/worker.js", "/manifest.json", "/leaflet/leaflet.js", "/events", "/owntracks", "/pair"]
        let gets = Array(Routes.questions.keys) + Routes.downloads.keys + others
        let posts = Array(Routes.actions.keys) + ["/api/plugin/sms", "/owntracks"]
        let cookie = key.map { ["-H", "Cookie: __Host-opportunity=\($0)"] } ?? []
        var found: [String] = []
        for (paths, body) in [(gets, []), (posts, ["--json", "{}"])] {
            let each = paths.flatMap { ["-o", "/dev/null", "http://\(address.urlHost)\($0)"] }
            let flags = ["curl", "-sZ", "--parallel-immediate", "-w", "%{http_code} ", "-H", "Host: opp.example"]
            found += try box.start(flags + cookie + more + body + each).finish().output.split(separator: " ").map(
                String.init)
        }
        #expect(found.count == gets.count + posts.count)
        return Set(found)
    }

    @Test func anUnpairedOrRemovedDeviceGetsNothingFromAnyRoute() throws {
        let key = try pair()
        let other = try pair()
        #expect(try ask("/api/today", key: key).hasPrefix("HTTP/1.1 200"))
        #expect(try statuses(key: nil) == ["401"])
        let stream = try box.start(
            "curl", "-sN", "-H", "Host: opp.example", "-b", "__Host-opportunity=\(key)",
            "http://\(address.urlHost)/events")
        try eventually("the stream") { stream.output.contains("data:") }
        try box.opp("pair", "rm", "Browser")
        #expect(try stream.finish().status == 0)
        #expect(try statuses(key: key) == ["401"])
        #expect(try ask("/api/today", key: other).hasPrefix("HTTP/1.1 200"))
        try box.opp("config", "unset", "web.url")
        #expect(try statuses(key: other) == ["403"])
    }

    @Test func thisMachinesTokenAndCalendarKeyDoNotWorkThroughTheProxy() throws {
        let token = String(address.drop { $0 != "=" }.dropFirst())
        #expect(try ask("/?token=\(token)").hasPrefix("HTTP/1.1 401"))
        #expect(try ask("/windows.ics?key=\(token.suffix(16))").hasPrefix("HTTP/1.1 401"))
        #expect(try !ask("/api/week", key: pair()).contains(token.suffix(16)))
    }

    @Test func aLinkWorksOnceAndNoKeyIsKeptOrLogged() throws {
        let link = try link()
        let page = try ask(link)
        #expect(page.hasPrefix("HTTP/1.1 303") && page.contains("Secure; HttpOnly"))
        #expect(try ask(link).hasPrefix("HTTP/1.1 401"))
        let key = try #require(page.firstMatch(of: #/__Host-opportunity=([\w-]+)/#)).1
        let kept = try box.read("web/devices.json") + web.output + web.errors + box.opp("pair", "list", "--json")
        #expect(kept.contains("key_hash") && !kept.contains(key) && !kept.contains(link.suffix(20)))
        let foreign = try ask("/api/do", key: String(key), "-H", "Origin: https://evil.example", "--json", "{}")
        #expect(foreign.hasPrefix("HTTP/1.1 403"))
    }

    @Test(arguments: [(299, true), (300, false), (-1, false)])
    func aLinkLastsFiveMinutes(age: Int, works: Bool) throws {
        var devices = try Devices(at: box.home + "/none.json")
        let start = Instant(seconds: 1_800_000_000)
        let code = try devices.invite(to: PublicAddress(Self.origin), at: start).drop { $0 != "=" }.dropFirst()
        #expect(devices.redeem(String(code), at: start + .seconds(age)) == works)
    }

    @Test func wrongGuessesWaitLongerAndLongerUntilTheyHaveBeenForgotten() throws {
        let brake = try GuessBrake(on: EventLoop())
        let now = ContinuousClock.now
        let delays = (0..<100).map { _ in brake.delay(at: now) }
        #expect(delays == delays.sorted() && delays[0] < .seconds(1) && delays[99] == .seconds(3))
        #expect(brake.delay(at: now + .seconds(601)) == delays[0])
    }

    @Test(arguments: ["http://opp.example", "https://opp.example/app", "https://me:x@opp.example", "opp.example"])
    func anAddressThatAPhoneCannotUseIsRefused(url: String) throws {
        #expect(try box.run("opp", "config", "set", "web.url", url).status != 0)
    }

    @Test func whatWasKeptOfflineTakesEffectOnceAndAtItsOwnTime() throws {
        let key = try pair()
        try box.opp("add", "Swim", "anytime; 3 times a day")
        let done = #"{"id":"a","age_s":86400,"topic":"do/opp/done","data":{"name":"Swim"}}"#
        let sentence = #"{"id":"b","age_s":86400,"text":"call Sam in 3 days at 9","save":true}"#
        for _ in 0..<2 {
            #expect(try post("/api/do", done, key: key)["error"] == nil)
            #expect(try post("/api/sentence", sentence, key: key)["error"] == nil)
        }
        let log = try box.opp("log", "--json").jsonObjects
        let time: Instant = try #require(log.first).required("at")
        #expect(log.count == 1 && (86400..<86700).contains((Timestamp.now.instant - time).seconds))
        let day = try #require(log.first).required("day", as: Day.self).advanced(by: 3)
        #expect(try box.opp("export").lines.filter { $0.hasPrefix("Call") }.map { $0.contains("\(day)") } == [true])
    }

    @Test func aLateDoneFollowsARenameAndDoesNotRepeatOneFromTheDesk() throws {
        let key = try pair()
        try box.opp("import", box.write("a.opps", "Call: anytime; until done\nTax: anytime; until done"))
        let today = try #require(ask("/api/today", key: key).split(separator: "\r\n").last).description.jsonObjects[0]
        let rows: [JSONObject] = try today.required("other", as: JSONObject.self).required("rows")
        try box.opp("edit", "Call", "--name", "Ring")
        try box.opp("done", "Tax")
        for row in rows {
            let done = JSONObject(["age_s": 0, "key": row["key"], "topic": "do/opp/done", "data": row])
            #expect(try post("/api/do", done.json.description, key: key) == [:])
        }
        #expect(
            try Set(box.opp("log", "--json").jsonObjects.map { "\($0["opp"] ?? .null)" }) == [#""Ring""#, #""Tax""#])
    }

    @Test func onlyTheLatestChangeCanBeUndone() throws {
        let key = try pair()
        let changes = try ["A", "B"].map { name -> String in
            let command = #"{"topic":"do/opp/add","data":{"name":"\#(name)","when":"dry"}}"#
            return try JSONObject(["change": post("/api/do", command, key: key)["change"]]).json.description
        }
        #expect(try post("/api/undo", changes[0], key: key)["error"] != nil)
        #expect(try post("/api/undo", changes[1], key: key)["error"] == nil)
        #expect(try box.opp("export") == "A: dry\n")
    }

    @Test(arguments: [
        (#"there is already an Opp called "A"; change it with "opp edit""#, #"there is already an Opp called "A"."#),
        ("it is late; try again", "it is late; try again"), ("--server is missing", nil),
        ("No hub.\nStart it with \"systemctl --user start x\", or \"opp up\".", "No hub."),
    ])
    func aFaultLosesItsAdviceForTheTerminal(fault: String, shown: String?) {
        #expect(fault.withoutTerminalAdvice == shown)
    }
}
