import Bus
import Linux
import TestSupport
import Testing

private let cases = projectRoot + "/Tests/Cases/replay"

func tick(_ time: String) -> String { #"{"at":"2027-03-01T\#(time):00Z","topic":"tick"}"# + "\n" }

struct ReplayTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test(arguments: try Files.names(in: cases).filter { $0.hasSuffix(".opps") }.map { String($0.dropLast(5)) })
    func aLogGivesItsAlerts(name: String) throws {
        func text(_ ending: String) throws -> String {
            try Files.text(at: "\(cases)/\(name).\(ending)", limit: 1 << 20)
        }
        let zone = try #require(text("opps").lines.first { $0.hasPrefix("# zone: ") }).dropFirst(8)
        let run = try box.run(
            "evaluator", "--opps", "\(cases)/\(name).opps", "--tz", String(zone), input: text("jsonl"))
        let got = zip(run.lines, run.alerts).map { line, alert in
            [line.at?.description, alert.opp ?? alert.kind, alert.breakLength].compactMap { $0 }.joined(separator: " ")
        }
        #expect(run.status == 0)
        #expect(try got.sorted() == text("alerts").split(separator: "\n").map(String.init).sorted())
    }

    @Test func aRecordedLogIsPipedIntoTheEvaluator() throws {
        let run = try box.shell(
            "cd '\(projectRoot)'; evaluator --opps examples/sample.opps < examples/sample-day.jsonl")
        #expect(
            run.alerts.map(\.title) == [
                "Take an umbrella", "Hand in the receipts", "Leave for the dentist", "Go for a run",
            ])
        #expect(
            run.alerts.last?.body
                == "dry, 12 °C, near home, free until 18:30\nIt lasts until 17:45 (1 h 45 min). Next: Wed 12:00.")
        #expect(!Files.exists(box.home + "/opportunity.db"))
    }

    @Test func aBadLineIsNamedAndSkipped() throws {
        try box.write("a.opps", "A: at 09:00")
        let log =
            tick("08:00") + "\nnonsense\n"
            + #"{"at":"2027-03-09T00:00:00Z","topic":"location","data":{"lat":91,"lon":0}}"#
            + "\n" + #"{"topic":"tick"}"# + "\n" + tick("10:00") + #"{"at":"2027-03-"#
        let run = try box.run("evaluator", "--opps", "a.opps", input: log)
        #expect(run.status == 1)
        #expect(run.alerts.count == 1)
        #expect(
            run.errors == """
                line 3: not valid JSON
                line 4: location: latitude 91 is not between -90 and 90; latitude comes first
                line 5: "at" is missing
                line 7: not valid JSON; the last line looks cut off

                """)
    }

    @Test func untilIsInclusiveAndCutsTheLogShort() throws {
        try box.write("a.opps", "A: at 09:00\nB: at 09:01")
        for log in [tick("08:00"), tick("08:00") + tick("12:00")] {
            #expect(
                try box.run("evaluator", "--opps", "a.opps", "--until", "2027-03-01T09:00:00Z", input: log).alerts.map(
                    \.title) == ["A"])
        }
    }

    @Test func anUnusableOppsFileOrFlagIsWrongUsage() throws {
        try box.write("a.opps", "A: drry")
        let run = try box.run("evaluator", "--opps", "a.opps")
        #expect(run.status == 2)
        #expect(run.errors.hasPrefix("a.opps:1:4: "))
        for words in [
            ["--opps", "absent"], ["--tz", "Mars/Olympus"], ["--until", "soon"], ["--wat"], ["--emit", "noise"],
        ] {
            #expect(try box.start(["evaluator"] + words).finish().status == 2)
        }
    }

    @Test func aZoneThatIsOnlyUnderTZDIRWorks() throws {
        try box.write("zones/Made/Up", bytes: Files.bytes(at: "/usr/share/zoneinfo/Asia/Kathmandu", limit: 1 << 20))
        try box.write("a.opps", "A: at 09:00")
        box.environment["TZDIR"] = box.home + "/zones"
        let log = tick("00:00") + tick("12:00")
        let byFlag = try box.run("evaluator", "--opps", "a.opps", "--tz", "Made/Up", input: log)
        box.environment["TZ"] = "Made/Up"
        for run in [byFlag, try box.run("evaluator", "--opps", "a.opps", input: log)] {
            #expect(run.lines.map(\.at) == [Timestamp("2027-03-01T03:15:00Z")])
        }
    }
}
