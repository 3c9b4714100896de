import Bus
import TestSupport
import Testing

/// A plugin that fetches, with its settings, a good reply, and what comes of that. `URL` in a setting is the test's server.
package struct SensorCase: Sendable {
    let name: String
    let settings: [String: String]
    /// What it needs after `--once`.
    let words: [String]
    package let reply: String
    let when: String
    /// How the alert's body starts.
    let says: String

    package init(name: String, settings: [String: String], words: [String], reply: String, when: String, says: String) {
        self.name = name
        self.settings = settings
        self.words = words
        self.reply = reply
        self.when = when
        self.says = says
    }

    package func setUp(in box: Sandbox, _ server: WebServer) throws {
        for (key, value) in settings { try box.opp("config", "set", key, value.replacing("URL", with: server.url)) }
    }

    package func startAtHome(in box: Sandbox) throws -> (sensor: Child, notifier: Child) {
        try box.opp("place", "add", "home", "48.01,2.01")
        let notifier = try box.startCore().notifier
        try box.publish("location", ["lat": 48.01, "lon": 2.01])
        return try (box.startOnBus("sensor-" + name), notifier)
    }

    package func expectAlertOnDemand(in box: Sandbox) throws {
        let server = try WebServer { _ in .init(self.reply) }
        try setUp(in: box, server)
        let (sensor, notifier) = try startAtHome(in: box)
        try eventually("its demand") { try box.retained("demand/" + name) }
        #expect(server.requests.isEmpty)
        try box.opp("add", "A", when)
        #expect(try eventually("the alert") { notifier.alerts.first }.body.hasPrefix(says))
        #expect(try box.opp("why", "A").contains("from sensor-" + name))
        #expect(!server.requests.contains { ($0.target + $0.body).contains("48.01") })

        // After a restart it works from its cache.
        let count = server.requests.count
        sensor.stop()
        try box.startOnBus("sensor-" + name)
        try box.awaitStatus(name, .ok)
        #expect(server.requests.count == count)
    }

    package func expectNoReadingFromBadReplies(in box: Sandbox) throws {
        let server = try WebServer { _ in .never }
        try setUp(in: box, server)
        let replies: [WebServer.Reply] = [
            .init(""), .init("{}"), .init("<html>Sign in"), .init(String(self.reply.prefix(self.reply.count / 2))),
            .init(self.reply, status: 429),
            .init(#"{"elements":[],"remark":"runtime error: Query timed out"}"#),
        ]
        for reply in replies {
            server.answer { _ in reply }
            let run = try box.start(["sensor-" + name, "--once"] + words).finish()
            #expect(run.status == 1 && run.output.isEmpty && !run.errors.contains("hush"), "\(run.output)")
        }
    }
}
