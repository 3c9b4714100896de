import Bus
import TestSupport
import Testing

/// An account in a folder of its host, with the user's own calendar, a partner's and one that is closed to them.
private func account(_ request: WebServer.Request) -> WebServer.Reply {
    func responses(_ all: [(href: String, properties: String)]) -> WebServer.Reply {
        let parts = all.map { "<response><href>\($0)</href><propstat><prop>\($1)</prop></propstat></response>" }
        return .init(
            #"<multistatus xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav">\#(parts.joined())</multistatus>"#,
            status: 207)
    }
    guard request.headers["authorization"]?.hasPrefix("Digest ") == true else {
        return .init("", status: 401, headers: ["WWW-Authenticate": #"Digest realm="r",nonce="n",qop="auth""#])
    }
    let calendar = "<resourcetype><collection/><C:calendar/></resourcetype>"
    let transparent = "<C:schedule-calendar-transp><C:transparent/></C:schedule-calendar-transp>"
    switch request.target {
    case "/cloud": return .init("", status: 405)
    case "/.well-known/caldav", "/cloud/.well-known/caldav":
        return responses([("/dav/", "<C:calendar-home-set><href>/home/</href></C:calendar-home-set>")])
    case "/home/":
        return responses([
            ("/home/own/", calendar), ("/home/partner/", calendar + transparent), ("/home/shut/", calendar),
        ])
    case "/home/shut/": return .init("", status: 403)
    default:
        let title = request.target.contains("own") ? "Own" : "Partner"
        return responses([(request.target + "a.ics", "<C:calendar-data>\(meeting(title))</C:calendar-data>")])
    }
}

struct CalDAVTests {
    @Test func onlyTheUsersOwnCalendarMakesThemBusy() throws {
        let box = try Sandbox()
        let server = try WebServer(account)
        let address = server.url.replacing("http://", with: "caldav://me:hush@") + "/cloud"
        let run = try box.run("sensor-calendar", "--once", address)
        let events = try Agenda(data: #require(run.lines.first?.data, "\(run.errors)")).events
        #expect(events.map { "\($0.title) \($0.isBusy)" } == ["Own true", "Partner false"])
        #expect(run.errors.contains("shut"))
    }
}
