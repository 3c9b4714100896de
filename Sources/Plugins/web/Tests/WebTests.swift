import Bus
import TestSupport
import Testing
import Text

struct WebTests {
    let box: Sandbox
    let address: String

    init() throws {
        box = try Sandbox()
        let web = try box.start("opp", "web", "--port", "0", "--no-open")
        address = try eventually("the address") { web.output.hasSuffix("\n") ? web.output.trimmed : nil }
    }

    private func curl(_ path: String, _ words: String..., withCookie: Bool = true) throws -> String {
        let jar = withCookie ? ["-b", "jar"] : []
        if withCookie { try box.run("curl", "-sc", "jar", address) }
        return try box.start(["curl", "-si", "--path-as-is", "http://\(address.urlHost)\(path)"] + jar + words).finish()
            .output
    }

    @Test func theTokenBecomesACookieAndNothingIsShownWithoutIt() throws {
        #expect(try box.run("curl", "-si", address).output.contains("HttpOnly; SameSite=Strict"))
        for path in [
            "/", "/?token=x", "/?token=", "/scripts/app.js", "/api/opps", "/events", "/windows.ics",
            "/windows.ics?key=",
        ] {
            #expect(try curl(path, withCookie: false).hasPrefix("HTTP/1.1 401"), "\(path)")
        }
        let page = try curl("/")
        #expect(page.hasPrefix("HTTP/1.1 200") && page.contains("default-src 'none'; script-src 'self'"))
        #expect(try box.opp("web", "--no-open").trimmed == address)
    }

    @Test(arguments: [
        "Host: evil.example", "Origin: http://evil.example", "Origin: null", "Origin: http://127.0.0.1:1",
        "Sec-Fetch-Site: same-site",
    ])
    func anotherSiteIsRefused(header: String) throws {
        let command = #"{"topic":"do/opp/add","data":{"name":"A","when":"dry"}}"#
        #expect(try curl("/api/do", "-H", header, "--json", command).hasPrefix("HTTP/1.1 403"))
        #expect(try curl("/api/do", "-d", command).contains("must be application/json"))
        #expect(try box.opp("list", "--json") == "")
        _ = try curl("/api/do", "--json", command)
        #expect(try box.opp("export") == "A: dry\n")
    }

    @Test func onlyItsOwnFilesAreServedAndSizesAreLimited() throws {
        for path in ["/../locale/sv.po", "/%2e%2e/web/index.html", "/tabs", "//etc/passwd"] {
            #expect(try curl(path).hasPrefix("HTTP/1.1 404"), "\(path)")
        }
        try box.write("large", String(repeating: " ", count: (2 << 20) + 1))
        #expect(try curl("/api/do", "--json", "@large").contains("HTTP/1.1 413"))
        #expect(try curl("/api/do", "--json", #"{"topic":"weather","data":{}}"#).contains("is not a command"))
        #expect(try curl("/api/opps").hasPrefix("HTTP/1.1 200"))
    }

    @Test func theCalendarsKeyOpensOnlyTheCalendar() throws {
        let path: String = try #require(
            try curl("/api/week").split(separator: "\r\n").last.map(String.init)?.jsonObjects.first
        ).required("calendar")
        #expect(try curl(path, withCookie: false).contains("BEGIN:VCALENDAR"))
        #expect(try curl(path.replacing("windows.ics", with: "api/opps"), withCookie: false).hasPrefix("HTTP/1.1 401"))
    }
}
