import Bus
import TestSupport
import Testing

func meeting(_ title: String) -> String {
    ics("UID:\(title)\nSUMMARY:\(title)\nDTSTART:\((Timestamp.now.instant + .hours(2)).compact)\nDURATION:PT1H")
}

extension Sandbox {
    func awaitEvents(_ calendar: String, _ titles: [String]?) throws {
        try eventually(
            "\(calendar) to have \(String(describing: titles)): \(String(describing: try? status("calendar")))"
        ) {
            try retained("calendar/" + calendar)?.data.map { try Agenda(data: $0).events.map(\.title) } == titles
        }
    }
}

struct CalendarSensorTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test func calendarsComeChangeAndGoWithoutARestart() throws {
        let server = try WebServer { _ in .init(meeting("Web")) }
        try box.startHub()
        let sensor = try box.startOnBus("sensor-calendar")
        try box.awaitStatus("calendar", .idle, saying: "opp calendar add")
        try box.opp("calendar", "add", "work", box.write("work.ics", meeting("One")))
        try box.opp(
            "calendar", "add", "web", input: server.url.replacing("http", with: "webcal") + "/private-hush/basic.ics\n")
        try box.awaitEvents("work", ["One"])
        try box.awaitEvents("web", ["Web"])
        try box.write("work.ics", meeting("Two"))
        try box.awaitEvents("work", ["Two"])
        let shown =
            try box.opp("bus", "tail", "--once") + box.opp("calendar", "list") + box.read("config") + sensor.errors
        #expect(!shown.contains("hush"))
        try box.opp("calendar", "rm", "web")
        try box.awaitEvents("web", nil)
    }

    @Test func aCalendarRemovedWhileEverythingWasDownIsWithdrawn() throws {
        let (hub, evaluator, _) = try box.startCore()
        let sensor = try box.startOnBus("sensor-calendar")
        try box.opp("calendar", "add", "work", box.write("work.ics", meeting("One")))
        try box.awaitEvents("work", ["One"])
        try box.settle()
        for child in [sensor, evaluator, hub] { child.stop() }
        try box.opp("calendar", "rm", "work")
        try box.startHub()
        try box.startOnBus("evaluator")
        try box.awaitEvents("work", ["One"])
        try box.startOnBus("sensor-calendar")
        try box.awaitEvents("work", nil)
    }

    @Test func aFailedFeedNamesItsHostAndNotItsPath() throws {
        let server = try WebServer { _ in .init("", status: 404) }
        let run = try box.run("sensor-calendar", "--once", server.url + "/private-hush/basic.ics")
        #expect((run.status, run.output) == (1, ""))
        #expect(run.errors.contains("HTTP 404") && !run.errors.contains("hush"))
    }
}
