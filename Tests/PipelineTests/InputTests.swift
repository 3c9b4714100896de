import Bus
import TestSupport
import Testing

private let savings: [String: @Sendable (String) -> [UInt8]] = [
    "BOM and CRLF": { [0xEF, 0xBB, 0xBF] + $0.replacing("\n", with: "\r\n").utf8 },
    "CR": { Array($0.replacing("\n", with: "\r").utf8) },
    "UTF-16LE": { ("\u{FEFF}" + $0).utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] } },
    "UTF-16BE": { $0.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] } },
    "blank lines": { Array(("\n" + $0.replacing("\n", with: "\n\n").dropLast(2)).utf8) },
]

struct InputTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    @Test(arguments: savings.keys)
    func filesReadTheSameHoweverTheyWereSaved(way: String) throws {
        let save = try #require(savings[way])
        try box.write("a.opps", bytes: save("Café: TEMPERATURE above 10,5 °C and event “FIKA” begins\n"))
        try box.write(
            "a.ics", bytes: save(ics("summary:Fika på stan\ndtstart:20270301T090000").replacing("\r\n", with: "\n")))
        try box.write("config", bytes: save("# Mine\nTimeZone = “Europe/Stockholm”\n"))
        let calendar = try box.run("sensor-calendar", "--once", "--from", "2027-03-01T00:00:00Z", "a.ics").lines
        let log = [("calendar/a", calendar.first?.data), ("weather", ["temperature_c": 11, "sky": "Clear"])].map {
            "\(Line(at: Timestamp("2027-03-01T07:30:00Z"), topic: $0, data: $1))\n"
        }
        try box.write("a.jsonl", bytes: save(log.joined() + tick("09:00")))
        let run = try box.shell("evaluator --opps a.opps < a.jsonl")
        #expect(
            run.alerts.map { "\($0.title): \($0.body.lines[0])" } == ["Café: 11 °C, \"Fika på stan\" begins at 08:00"])
    }

    @Test func aHugeOrDeepLineIsRefusedInLittleMemory() throws {
        try box.write("a.opps", "A: at 09:00")
        try box.write(
            "rest",
            "\n" + String(repeating: "[", count: 5000) + String(repeating: "]", count: 5000) + "\n" + tick("09:00"))
        let run = try box.run(
            "sh", "-c",
            "{ head -c 300000000 /dev/zero | tr '\\0' x; cat rest; } | (ulimit -d 150000; evaluator --opps a.opps)")
        #expect(run.errors == "line 1: longer than the limit of 4 MiB\nline 2: nested more than 64 deep\n")
        #expect(run.alerts.count == 1)
    }

    @Test(arguments: [
        ("9999-12-31", 0), ("9999-12-31", 1), ("9999-12-31", 2), ("0001-01-01", 0), ("2072-03-01", 1),
        ("2072-03-01", 2), ("2029-03-01", 1),
    ])
    func oneAbsurdTimeSpoilsNoReplay(date: String, position: Int) throws {
        try box.write("a.opps", "A: after 09:00; repeat every 1s")
        var log = [tick("08:00"), tick("09:00")]
        log.insert(#"{"at":"\#(date)T00:00:00Z","topic":"door","data":{}}"# + "\n", at: position)
        let run = try box.run("evaluator", "--opps", "a.opps", input: log.joined())
        #expect(run.lines.map(\.at) == [Timestamp("2027-03-01T09:00:00Z")])
        #expect(run.errors.hasPrefix("line \(position + 1): its time"))
    }

    @Test func oneAbsurdTimeFreezesNoLiveTopic() throws {
        let notifier = try box.startCore().notifier
        try box.opp("add", "A", "door.open is true")
        try box.opp("bus", "publish", input: #"{"at":"9999-01-01T00:00:00Z","topic":"door","data":{"open":false}}"#)
        let gap = #"{"topic":"bus/gap","data":{"from":"2027-01-01T00:00:00Z","to":"9999-01-01T00:00:00Z"}}"#
        #expect(try box.run("opp", "bus", "publish", input: gap).errors.contains("ends in the future"))
        try box.publish("door", ["open": true])
        #expect(try eventually("the alert") { notifier.lines.first?.at } <= .now)
    }

    @Test func aFloodKeepsNoAlertAwayAndFillsOnlyItsOwnShare() throws {
        let (hub, evaluator, notifier) = try box.startCore()
        try box.opp("add", "A", "door.open is true")
        let flood = #"seq -f '{"topic":"flood/%.0f","data":{}}' 6000; yes '{"topic":"flood/1","data":{"n":1}}'"#
        try box.start("sh", "-c", "{ \(flood); } | socat -u - UNIX-CONNECT:bus.sock")
        try eventually("the limit") { hub.errors.contains("for one client") }
        try box.publish("door", ["open": true])
        try eventually("the alert") { notifier.alerts.count == 1 }
        try box.opp("add", "B", "door.open is true")
        try eventually("the second alert") { notifier.alerts.count == 2 }
        #expect(!evaluator.errors.contains("cut off"))
        #expect(hub.errors.lines.count < 30)
    }

    @Test func titlesStayTextInATerminal() throws {
        try box.write("a.opps", "\u{1B}]0;x\u{7}: event begins")
        let calendar =
            #"{"from":"2027-03-01T00:00:00Z","to":"2027-03-02T00:00:00Z","events":[{"title":"\u001b[2J\u202e","start":"2027-03-01T09:00:00Z","end":"2027-03-01T10:00:00Z"}]}"#
        let log = #"{"at":"2027-03-01T09:00:00Z","topic":"calendar/a","data":\#(calendar)}"#
        try box.opp("import", "a.opps")
        let shown =
            try box.opp("replay", "--opps", "a.opps", "-", input: log) + box.opp("list") + box.opp("list", "--json")
        #expect(shown.contains("[2J") && !shown.unicodeScalars.contains { $0.steersDisplay && $0 != "\n" })
    }
}
