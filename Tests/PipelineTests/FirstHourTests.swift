import Bus
import TestSupport
import Testing
import Text

struct FirstHourTests {
    private let box: Sandbox

    init() throws { box = try Sandbox() }

    private func faults() throws -> [String: String] {
        let doctor = try box.run("opp", "doctor", "--json")
        let found = try doctor.output.jsonObjects.filter { $0["ok"] == false }.map {
            try (
                $0.required("check", as: String.self),
                "\($0.required("detail", as: String.self)) \($0.required("fix", as: String.self))"
            )
        }
        #expect(doctor.status == (found.isEmpty ? 0 : 1))
        return Dictionary(found) { $0 + $1 }
    }

    @Test func setupStoresTheAnswersAndASecondRunChangesNothing() throws {
        let notifier = try box.startCore().notifier
        try box.write("my work.ics", "BEGIN:VCALENDAR\nEND:VCALENDAR\n")
        box.environment["LANG"] = "en_US.UTF-8"
        let output = try box.opp("setup", input: "geo:48.4,-123.3\r\n\r\nmy work.ics\r\n\r\n4, 2\r\n7am-10pm\r\n")
        #expect(output.contains("A test alert has been delivered.") && notifier.alerts.map(\.kind) == ["test"])
        let opps =
            "place home = 48.4, -123.3\n\nTake an umbrella: at 07:30 and raining within the next 10h; up to 30min late\nBins out: on tue and at 19:00; each until done\n"
        let settings =
            "location = home\ncalendar.my-work = \(box.home)/my work.ics\nunits = imperial\nwaking-hours = 7am-10pm\n"
        for again in ["", "\n\nmy work.ics\n"] {
            #expect(try box.opp("export") == opps && box.read("config") == settings)
            try box.opp("setup", input: again)
        }
        #expect(try box.opp("export") == opps && box.read("config") == settings)
    }

    @Test func aWrongAnswerFromAPipeIsNamedAndTheEarlierOnesStay() throws {
        let setup = try box.run("opp", "setup", input: "48.4,-123.3\nhom\n")
        #expect(setup.status == 1 && setup.errors.contains("no place is called \"hom\"; did you mean \"home\"?"))
        #expect(try box.opp("export") == "place home = 48.4, -123.3\n")
    }

    @Test func theDoctorFindsEachFaultWithThePipelineStopped() throws {
        let server = try WebServer { .init("", status: $0.target.contains("/data/") ? 401 : 404) }
        box.environment["OPP_WEATHER_URL"] = server.url
        box.environment["OPP_NOTIFIER_TO"] = "desktop"
        try box.write("config", "weather.provider = openweathermap\nweather.key = hush\nunit = metric\n")
        try box.opp("place", "add", "home", "48.4,-123.3")
        try box.opp("calendar", "add", "work", server.url + "/hush.ics")
        try box.opp("add", "Door", "door.open is true")
        let found = try faults()
        let wanted = [
            "settings": "did you mean \"units\"?", "pipeline": "opp up", "alerts": "dbus-user-session",
            "location": "opp config set location", "weather": "refused the API key", "calendar": "HTTP 404",
            "opps": "\"door\"",
        ]
        #expect(found.keys.sorted() == wanted.keys.sorted())
        for (check, words) in wanted { #expect(found[check]?.contains(words) == true, "\(found)") }
        #expect(!"\(found)".contains("hush"))
    }

    @Test func theDoctorFindsADeadReceiverAndADamagedDatabase() throws {
        try box.write("config", "weather.provider = off\nlocation = gpsd\nlocation.gpsd = 127.0.0.1:9\n")
        let pipeline = try box.start("opp", "up")
        try eventually("the pipeline") { try !box.opp("status", "--json").contains("\"stopped\"") }
        #expect(try faults().mapValues { $0.contains("gpsd: cannot connect") } == ["location": true])
        try box.opp("config", "set", "location", "1,2")
        try eventually("health") { try faults().isEmpty }
        pipeline.stop()
        try box.write("opportunity.db", String(repeating: "not a database ", count: 500))
        #expect(try faults()["database"]?.contains("is damaged") == true)
    }

    @Test(arguments: [
        ("pom", "pomodoro"), ("place ", "add|list|rm"), ("why g", "Go out"), ("add ", ""), ("next --days 3 ", "Go out"),
        ("next --i", "--ics"), ("pomodoro interrupt ", "internal|external"), ("config set wifi", "wifi-only"),
        ("plugin s", "send|start"), ("import ", ""),
    ])
    func wordsAreCompleted(typed: String, expected: String) throws {
        try box.opp("add", "Go out", "dry")
        let words = typed.split(separator: " ", omittingEmptySubsequences: false).map(String.init)
        let lines = try box.start(["opp", "--complete"] + words).finish().output.split(separator: "\n")
        #expect(lines.map { $0.prefix { $0 != "\t" } }.joined(separator: "|") == expected)
    }
}
