import Bus
import SharedChecks
import TestSupport
import Testing

struct ReleasedServerTests {
    /// The requests use the stored tokens, password and invitation, and the server starts only if it knows each setting.
    @Test(arguments: try Released.all(of: "server")) func theDatabaseOpensWhole(release: Released) throws {
        let scene = try ReleasedScene("requests.jsonl", of: release)
        let url = try serve(in: scene.box)
        for step in scene.steps {
            let request = try #require(step["request"]?.text)
            let reply = try ask(request, token: step["token"]?.text, body: step["body"]?.json, at: url, in: scene.box)
            #expect(reply.status == step["status"]?.number, "\(request): \(reply.body)")
            #expect(try ReleasedScene.differences(of: reply.body, from: step) == [], "\(request)")
        }
    }

    /// Each is listed with the status that a request without a token or a body gets.
    @Test(arguments: try Released.all(of: "server")) func eachRouteIsServed(release: Released) throws {
        let box = try release.sandbox(home: "stored")
        let url = try serve(in: box)
        for route in try release.lines("routes.txt") {
            let words = route.filter { !"{}".contains($0) }.split(separator: " ")
            #expect(try ask("\(words[0]) \(words[1])", at: url, in: box).status == Int(words[2]), "\(route)")
        }
    }

    /// The server cannot take port 0. One that the system has just offered is its own only once it says that it serves.
    private func serve(in box: Sandbox) throws -> String {
        try eventually("the server") {
            let address = try "127.0.0.1:\(listenOnLoopback().port)"
            let server = try box.start("server", "--listen", address, "--data", box.home)
            try eventually("the server to start") { !server.output.isEmpty || !server.isRunning }
            if server.errors.contains("Address already in use") { return nil }
            try #require(server.isRunning, "\(server.errors)")
            return "http://" + address
        }
    }

    private func ask(_ request: String, token: String? = nil, body: JSON? = nil, at url: String, in box: Sandbox) throws
        -> (status: Int?, body: String)
    {
        let parts = request.split(separator: " ").map(String.init)
        var words = ["curl", "-qsS", "-X", parts[0], url + parts[1], "-o", "reply", "-w", "%{http_code}"]
        words += ["-H", "Content-Type: application/json"]
        if let token, !token.isEmpty { words += ["-H", "Authorization: Bearer \(token)"] }
        if let body, body != .null { words += ["--data-binary", body.description] }
        let curl = try box.start(words).finish()
        return (Int(curl.output), box.read("reply"))
    }
}
