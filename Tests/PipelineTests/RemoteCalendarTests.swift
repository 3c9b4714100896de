import Bus
import Synchronization
import TestSupport
import Testing

struct FeedTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test func aFeedKeepsItsLastGoodCopyAcrossRestarts() throws {
        let server = try WebServer { _ in .init(meeting("Kept"), headers: ["ETag": "\"one\""]) }
        try box.opp("calendar", "add", "web", server.url + "/a.ics")
        let failures: [(WebServer.Reply, Status.State, String)] = [
            (.init(meeting("Kept"), headers: ["ETag": "\"one\""]), .ok, "1 event"),
            (.init("", status: 304), .ok, "1 event"),
            (.init("<html>Sign in</html>"), .failing, "to sign in on"),
            (.init("", status: 500), .failing, "using the copy from"),
            (.init(String(meeting("Cut").dropLast(20))), .failing, "cut off"),
        ]
        for (reply, state, text) in failures {
            server.answer { _ in reply }
            let running = try [box.startHub(), box.startOnBus("sensor-calendar")]
            try box.awaitStatus("calendar", state, saying: text)
            try box.awaitEvents("web", ["Kept"])
            for child in running.reversed() { child.stop() }
        }
        #expect(server.requests.map { $0.headers["if-none-match"] }.prefix(2) == [nil, "\"one\""])
    }

    @Test func aFolderIsFollowedAndDeclinedInvitationsAreLeftOut() throws {
        let declined = meeting("Declined").replacing(
            "UID:", with: "ATTENDEE;PARTSTAT=DECLINED:MAILTO:Me@example.org\r\nUID:")
        try box.write("vdir/work/a.ics", declined)
        try box.opp("calendar", "add", "all", box.home + "/vdir")
        try box.startHub()
        try box.startOnBus("sensor-calendar")
        try box.awaitEvents("all", ["Declined"])
        try box.opp("config", "set", "addresses", "other@example.org, me@example.org")
        try box.write("vdir/work/broken.ics", "nonsense")
        try box.write("vdir/work/b.ics", meeting("New"))
        try box.awaitEvents("all", ["New"])
        try box.awaitStatus("calendar", .ok, saying: "broken.ics is left out")
    }

    @Test func aFeedThatWantsABrowserIsToldOneByTheSetting() throws {
        let server = try WebServer {
            $0.headers["user-agent"] == "Mozilla/5.0" ? .init(meeting("Kept")) : .init("", status: 500)
        }
        #expect(try box.run("sensor-calendar", "--once", server.url + "/a.ics").errors.contains("http.user-agent"))
        try box.opp("config", "set", "http.user-agent", "Mozilla/5.0")
        #expect(try box.run("sensor-calendar", "--once", server.url + "/a.ics").output.contains("Kept"))
    }

    @Test func sensorsRefreshAtOnceAfterAGap() throws {
        let server = try WebServer { .init($0.target == "/a.ics" ? meeting("A") : WeatherReplies.openMeteo) }
        try box.startHub()
        try box.startOnBus("sensor-calendar", server.url + "/a.ics")
        try box.startOnBus("sensor-weather", "--url", server.url, "--at", "1,2")
        try box.startOnBus("sensor-location", "--at", "1,2")
        for name in ["calendar", "weather", "location"] { try box.awaitStatus(name, .ok) }
        let now = Timestamp.now
        try box.publish("bus/gap", Gap(from: now.instant - .hours(1), to: now.instant).data)
        try eventually("both fetches") { server.requests.count == 4 }
        try eventually("the position") { try box.retained("location")?.at ?? now > now }
    }
}

/// Google's token and events endpoints, as far as they are used.
private final class Google: Sendable {
    let accessTokens = Mutex(0)
    let isRevoked = Mutex(false)

    func answer(_ request: WebServer.Request) -> WebServer.Reply {
        if request.target == "/token" {
            guard !isRevoked.withLock({ $0 }) else { return .init(#"{"error":"invalid_grant"}"#, status: 400) }
            if request.body.contains("code=the-code") {
                return .init(#"{"access_token":"first","refresh_token":"1//hush","expires_in":3600}"#)
            }
            guard request.body.contains("refresh_token=1%2F%2Fhush") else { return .init("{}", status: 400) }
            let serial = accessTokens.withLock {
                $0 += 1
                return $0
            }
            return .init(#"{"access_token":"a\#(serial)","expires_in":3600}"#)
        }
        // The first access token is refused, as one that has been withdrawn is.
        guard request.headers["authorization"] != "Bearer a1", !isRevoked.withLock({ $0 }) else {
            return .init("{}", status: 401)
        }
        let start = Timestamp.now.instant + .hours(2)
        let timed = #""start":{"dateTime":"\#(start)"},"end":{"dateTime":"\#(start + .hours(1))"}"#
        let day = Day(containing: start.seconds).advanced(by: 2)
        let allDay = #""start":{"date":"\#(day)"},"end":{"date":"\#(day.advanced(by: 1))"}"#
        if request.target.contains("pageToken=2") { return .init(#"{"items":[],"nextPageToken":"3"}"#) }
        guard request.target.contains("pageToken=3") else {
            return .init(
                """
                {"nextPageToken":"2","items":[{"summary":"Busy",\(timed)},{"id":"x","status":"cancelled"},{"summary":"Broken"},
                {"summary":"No",\(timed),"attendees":[{"self":true,"responseStatus":"declined"}]}]}
                """)
        }
        return .init(
            """
            {"items":[{"summary":"Clear",\(timed),"transparency":"transparent","attendees":[{"responseStatus":"declined"}]},
            {"summary":"Day",\(allDay)},{"summary":"Out",\(allDay),"eventType":"outOfOffice"}]}
            """)
    }
}

struct GoogleTests {
    let box: Sandbox
    let server: WebServer
    private let google = Google()

    init() throws {
        box = try Sandbox()
        server = try WebServer { [google] in google.answer($0) }
        for (key, value) in [("url", server.url), ("client-id", "me"), ("client-secret", "mine")] {
            try box.opp("config", "set", "google." + key, value)
        }
    }

    private func fields(_ form: some StringProtocol) -> [String: String] {
        Dictionary(
            form.split(separator: "&").map { $0.split(separator: "=").map { String($0).percentDecoded } }.map {
                ($0[0], $0[1])
            }
        ) { $1 }
    }

    private func signIn(answering answer: String) throws -> (run: Child, asked: [String: String]) {
        let run = try box.start("opp", "calendar", "add", "google")
        let address = try eventually("the address") { run.errors.lines.dropLast().first { $0.hasPrefix(server.url) } }
        let asked = fields(address.drop { $0 != "?" }.dropFirst())
        let back = try #require(asked["redirect_uri"]).urlHost
        for (state, status) in [("wrong", "400"), (asked["state"] ?? "", "200")] {
            let page = try box.run(
                "socat", "-t", "30", "-,shut-none", "TCP:\(back)",
                input: "GET /?state=\(state)&\(answer) HTTP/1.0\r\n\r\n")
            #expect(page.output.hasPrefix("HTTP/1.1 \(status)"))
        }
        return try (run.finish(), asked)
    }

    @Test func signingInLeadsToTheEventsUntilTheGrantDies() throws {
        let (run, asked) = try signIn(answering: "code=the-code")
        #expect(run.status == 0)
        let sent = fields(server.requests[0].body)
        let digest = try box.shell(
            "printf %s '\(sent["code_verifier"] ?? "")' | sha256sum | cut -c-64 | tr a-f A-F | basenc -d --base16 | basenc --base64url"
        )
        #expect(digest.output == "\(asked["code_challenge"] ?? "")=\n")
        #expect(sent["client_secret"] == "mine" && sent["redirect_uri"] == asked["redirect_uri"])

        try box.startHub()
        let sensor = try box.startOnBus("sensor-calendar")
        try box.awaitStatus("calendar", .ok, saying: "\"Broken\" is left out")
        let events = try Agenda(data: box.retained("calendar/google")?.data ?? [:]).events
        #expect(events.map { "\($0.title) \($0.isBusy)" } == ["Busy true", "Clear false", "Day true", "Out true"])

        google.isRevoked.withLock { $0 = true }
        let now = Timestamp.now.instant
        try box.publish("bus/gap", Gap(from: now, to: now).data)
        try box.awaitStatus("calendar", .failing, saying: "run \"opp calendar add google\" to sign in again")
        try box.awaitEvents("google", events.map(\.title))
        #expect(
            try !(box.opp("bus", "tail", "--once") + box.opp("calendar") + run.output + sensor.errors).contains("hush"))
    }

    @Test func aRefusalAddsNothing() throws {
        let run = try signIn(answering: "error=access_denied").run
        #expect(run.status == 1 && run.errors.contains("access was not allowed"))
        #expect(try box.opp("calendar", "--json") == "")
    }
}
