import Bus
import Glibc
import TestSupport
import Testing
import Zones

/// A clock time a few seconds from now, in UTC.
func soon(_ seconds: Int) -> String {
    String((Timestamp.now.instant + .seconds(seconds)).description.dropFirst(11).dropLast())
}

struct LiveTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    private func startSensors(weather server: WebServer) throws {
        box.environment["OPP_WEATHER_URL"] = server.url
        try box.opp("place", "add", "home", "48.4284,-123.3656")
        try box.opp("config", "set", "location", "home")
        try box.opp("calendar", "add", "work", box.write("work.ics", ics()))
        for sensor in ["location", "calendar", "weather"] { try box.startOnBus("sensor-" + sensor) }
    }

    @Test func theRunOppFiresFromRealSensors() throws {
        let server = try WebServer { _ in .init(WeatherReplies.openMeteo) }
        let notifier = try box.startCore().notifier
        try startSensors(weather: server)
        try box.opp("add", "Go for a run", "dry and temperature above 10 and near home and free for 45min")
        let alert = try eventually("the alert") { notifier.alerts.first }
        #expect(
            alert.fullBody == "dry, 14.5 °C, near home, free for the rest of the day\nWeather data by Open-Meteo.com")
        #expect(server.requests.allSatisfy { $0.target.contains("latitude=48.43&longitude=-123.37&") })
    }

    @Test func theWeatherIsFetchedOnlyOnDemandOrWhenAskedFor() throws {
        let server = try WebServer { _ in .init(WeatherReplies.openMeteo) }
        try box.startCore()
        try box.opp("add", "Later", "on 2150-01-01 and after 09:00 and dry")
        try startSensors(weather: server)
        try box.awaitStatus("weather", .idle, saying: "no Opp needs it")
        #expect(server.requests.isEmpty)
        for _ in 1...2 { #expect(try box.opp("why", "Later").contains("dry: true")) }
        #expect(server.requests.count == 1)
        try box.opp("add", "Mow", "not raining for the last 60h")
        try eventually("the past days") { server.requests.last?.target.contains("past_days=3") }
        try box.opp("rm", "Mow")
        try box.awaitStatus("weather", .idle, saying: "no Opp needs it")
        try box.opp("config", "set", "weather.every", "1s")
        try box.opp("config", "set", "sensing", "always")
        try eventually("more fetches") { server.requests.count > 4 }
    }

    @Test func aReadingThatIsOnlyRepeatedIsNotWritten() throws {
        try box.startCore()
        func files() throws -> String { try box.shell("cat opportunity.db* | cksum").output }
        try box.publish("air", ["pm": 1])
        try box.opp("status")
        let before = try files()
        try box.publish("air", ["pm": 1])
        let replies = try box.subscribe("reply/#")
        try replies.publish(Line(topic: Topic.reload, data: nil, id: "x"))
        _ = try replies.next()
        #expect(try files() == before)
        #expect(try box.opp("history", "export").lines.count { $0.contains(#""topic":"air""#) } == 2)
    }

    @Test func aSensorIsSwappedForAMockWhileTheRestRuns() throws {
        let server = try WebServer { _ in .init(WeatherReplies.openMeteo) }
        let notifier = try box.startCore().notifier
        try startSensors(weather: server)
        try box.opp("add", "Dry", "dry and near home; at most every 0s")
        try box.opp("add", "Wet", "raining and near home")
        try eventually("the real weather") { notifier.alerts.count == 1 }

        let mock = try box.start("opp", "mock", "weather", "precipitation=rain")
        try eventually("the mock's weather") { notifier.alerts.count == 2 }
        try box.awaitStatus("weather", .mocked)
        #expect(try box.run("opp", "mock", "weather", "sky=fog").status == 1)
        try box.publish("weather", ["precipitation": "none", "temperature_c": 3])
        #expect(try box.retained("weather")?.source == "mock")
        #expect(try box.retained("forecast")?.data == nil)

        mock.stop(SIGKILL)
        try eventually("the real weather's return") { notifier.alerts.count == 3 }
        #expect(notifier.alerts.map(\.title) == ["Dry", "Wet", "Dry"])
        #expect(try box.retained("weather")?.data?["temperature_c"] == 3)
        try box.awaitStatus("weather", .ok)
    }

    @Test func aMockPlaysOnlyItsSensorsLinesShiftedToNow() throws {
        try box.startHub()
        let mock = try box.start("opp", "mock", "calendar", projectRoot + "/examples/sample-day.jsonl")
        let line = try eventually("the calendar") { try box.retained("calendar/work") }
        #expect(try Agenda(data: line.data ?? [:]).events.first?.start == line.at.map { $0.instant + .hours(3) })
        #expect(try box.retained("weather") == nil)
        mock.stop()
        try eventually("its withdrawal") { try box.retained("calendar/work")?.data == nil }
    }

    @Test func aRecordingReplaysToTheAlertsThatFired() throws {
        box.environment["TZ"] = "Asia/Kathmandu"
        var (_, evaluator, notifier) = try box.startCore()
        try box.opp("add", "Before", "door.open is true")
        try box.opp("add", "Dwell", "door.open is true for the last 3s")
        try box.publish("door", ["open": true])
        try eventually("the first alert") { notifier.alerts.count >= 1 }
        let recorder = try box.start("opp", "record")
        let snapshot = try eventually("the snapshot") { recorder.lines.first }
        #expect(snapshot.topic == "bus/snapshot")

        try box.opp("add", "Late line", "air.pm below 5")
        try box.opp("bus", "publish", input: #"{"at":"2020-01-01T00:00:00Z","topic":"air","data":{"pm":1}}"#)
        try box.opp("snooze", "Before", "1s")
        try eventually("four alerts") { notifier.alerts.count == 4 }
        evaluator.stop(SIGKILL)
        try box.opp("add", "While away", "air.pm below 2")
        evaluator = try box.startOnBus("evaluator")
        try box.opp("edit", "Late line", "air.pm below 6")
        try eventually("six alerts") { notifier.alerts.count == 6 && Set(recorder.alerts.map(\.id)).count >= 4 }
        try eventually("the recording") { recorder.alerts.last == notifier.alerts.last }
        recorder.stop()

        box.environment["TZ"] = "UTC"
        let replay = try box.run("evaluator", input: recorder.output)
        let live = notifier.lines.filter { line in recorder.alerts.contains { [line].alerts == [$0] } }
        #expect(replay.lines == live)
        #expect(replay.status == 0)
    }

    @Test func stateOutlivesTheEvaluatorAndTheHub() throws {
        let (hub, evaluator, notifier) = try box.startCore()
        try box.opp("add", "A", "door.open is true")
        try box.publish("door", ["open": true])
        try eventually("the alert") { notifier.alerts.count == 1 }
        evaluator.stop(SIGKILL)
        hub.stop(SIGKILL)
        try box.startHub()
        try box.startOnBus("evaluator")
        try box.opp("add", "B", "door.open is true")
        try eventually("the second alert") { notifier.alerts.count == 2 }
        #expect(try box.firedTitles() == ["A", "B"])
    }

    @Test func nothingIsJudgedBeforeTheRetainedLinesAreIn() throws {
        try box.startHub()
        let evaluator = try box.startOnBus("evaluator")
        try box.publish("door", ["open": true])
        try box.settle()
        evaluator.stop()
        try box.opp("add", "A", "door.open is true")
        try box.publish("door", ["open": false])
        try box.startOnBus("evaluator")
        #expect(try box.firedTitles() == [])
    }

    @Test func anAlertWaitsForTheNotifierAndIsShownOnce() throws {
        try box.startHub()
        try box.startOnBus("evaluator")
        try box.opp("add", "A", "at \(soon(2))")
        try eventually("the alert") { try box.firedTitles() == ["A"] }
        let first = try box.startOnBus("notifier")
        let line = try eventually("its delivery") { first.lines.first }
        first.stop()
        let second = try box.startOnBus("notifier")
        try box.publish("alert", line.data)
        try box.publish("alert", ["id": "other", "title": "Other"])
        try eventually("the other alert") { !second.alerts.isEmpty }
        #expect(second.alerts.map(\.title) == ["Other"])
    }

    @Test func theProgramsWorkAsAShellPipeline() throws {
        let server = try WebServer { _ in .init(WeatherReplies.openMeteo) }
        try box.write("work.ics", ics())
        try box.write("a.opps", "Run: dry and near 1,2 and free for 45min")
        let run = try box.shell(
            """
            sensor-location --at 1,2 | sensor-weather --url \(server.url) | sensor-calendar work.ics |
                evaluator --opps a.opps --live | notifier --to stdout | head -1
            """)
        #expect(run.alerts.map(\.title) == ["Run"])
    }

    @Test func oppUpRunsEverythingAndTakesItDownAgain() throws {
        try box.write("battery/capacity", "12\n")
        box.environment["BATTERY"] = box.home + "/battery"
        try box.shell("mkdir sensors; cp '\(projectRoot)/examples/sensors/battery' sensors/")
        try box.opp("add", "Plug in", "battery.percent below 20")
        let up = try box.start("opp", "up")
        try eventually("the alert") { up.output.contains("Plug in\n    battery.percent is 12\n") }
        for sensor in ["weather", "calendar", "location"] { try box.awaitStatus(sensor, .idle) }
        #expect(try box.run("opp", "up").errors.contains("already running"))
        up.stop(SIGINT)
        #expect(up.status == 0)
        #expect(try box.opp("status", "--json").jsonObjects.prefix(6).allSatisfy { $0["state"] == "stopped" })
    }

    @Test func theSampleDayShowsItsAlertsAndWhatToDoNext() throws {
        let run = try box.run(projectRoot + "/scripts/run", Sandbox.programs)
        #expect(run.status == 0)
        #expect(
            run.output.contains("  Take an umbrella\n") && run.output.contains("  Go for a run\n")
                && run.output.contains("make install"))
    }
}
