import Bus
import ICalendar
import Linux
import Opps
import TestSupport
import Testing
import Zones

@testable import ForeignTasks

private func calendar(_ toDos: String...) -> [UInt8] {
    Array(ics(head: toDos.map { "BEGIN:VTODO\nUID:1\nSUMMARY:Task\n\($0)\nEND:VTODO\n" }.joined()).utf8)
}

struct ToDoTests {
    let zone: Zone
    let translator: TaskTranslator

    init() throws {
        zone = try Zone(named: "Europe/Stockholm")
        let places = try OppsFile(parsing: "place home = 50, 10", file: "").places
        translator = try TaskTranslator(
            settings: EngineSettings(zone: zone), places: places, now: instant("2027-03-01T12:00:00Z"))
    }

    private func toDo(_ bytes: [UInt8]) throws -> ToDo { try #require(ToDo.all(in: bytes, zone: zone).first) }

    private func translate(_ toDo: ToDo) throws -> TaskTranslator.Result {
        var translator = translator
        return try translator.translate(ForeignTask(toDo, list: nil), keepsRest: true)
    }

    private func rule(_ lines: String...) throws -> String {
        try translate(toDo(calendar(lines.joined(separator: "\n")))).opp.rule.replacing("2027-", with: "")
    }

    private func alarm(_ lines: String) -> String { "BEGIN:VALARM\nACTION:DISPLAY\n\(lines)\nEND:VALARM" }

    @Test func itsFieldsCarryOver() throws {
        #expect(
            try rule(
                "DTSTART;VALUE=DATE:20270305", "DUE;VALUE=DATE:20270310", "PRIORITY:2", "CATEGORIES:Home,diy",
                #"DESCRIPTION:One\, two\nthree"#)
                == #"anytime; by 03-10; priority high; from 03-05; list "Home"; note "One, two · three · #diy""#)
        #expect(try rule("DUE;TZID=America/New_York:20270310T080000") == "anytime; by 03-10 14:00")
        #expect(
            try rule("DUE:20270310T080000", alarm("TRIGGER;RELATED=END:-P1DT30M"))
                == "on 03-09 and at 07:30; by 03-10 08:00")
    }

    @Test func aPlacesAlarmIsAMomentAndItsDummyDateIsNone() throws {
        let dummy = "TRIGGER;VALUE=DATE-TIME:19760401T005545Z\n"
        let apple =
            "X-APPLE-PROXIMITY:DEPART\nX-APPLE-STRUCTURED-LOCATION;X-TITLE=\"Shop: east\";X-APPLE-RADIUS=250.4:geo:"
        #expect(try rule(alarm(dummy + apple + "51,11")) == #"leaving "Shop: east"; until done"#)
        #expect(try rule(alarm(dummy + apple + "50.0001,10")) == "leaving home; until done")
        #expect(
            try rule(alarm(dummy + "PROXIMITY:ARRIVE\nBEGIN:VLOCATION\nURL:geo:50,10;u=10\nEND:VLOCATION"))
                == "arriving at home; until done")
        #expect(try translate(toDo(calendar(alarm(dummy + apple + "51")))).omissions.count == 1)
    }

    @Test(arguments: [
        ("dry and near home; takes 30min", "dry and near home; until done; takes 30min"),
        ("it's sunny", "sunny; until done"),
        ("gibberish here", #"anytime; until done; note "when: gibberish here""#),
    ])
    func aLineInTheNotesIsItsCondition(line: String, expected: String) throws {
        #expect(try rule("DESCRIPTION:When: " + line.replacing(";", with: "\\;")) == expected)
    }

    @Test func aRepeatKeepsItsDaysBesideACondition() throws {
        #expect(
            try rule("DUE:20270301T170000", "RRULE:FREQ=WEEKLY", "DESCRIPTION:when: dry")
                == "on mon and after 17:00 and dry; each until done; from 03-01")
    }

    /// The calendar's own reader of rules is the judge.
    @Test(arguments: [
        "DAILY;INTERVAL=3", "DAILY;BYDAY=SA,SU;COUNT=9", "WEEKLY;INTERVAL=2;BYDAY=SU,WE;WKST=SU",
        "WEEKLY;UNTIL=20270601T060000Z",
        "MONTHLY", "MONTHLY;BYMONTHDAY=29,31", "MONTHLY;INTERVAL=3;BYMONTHDAY=-1", "MONTHLY;BYDAY=2TU,-1FR",
        "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", "MONTHLY;BYDAY=FR;BYMONTHDAY=13", "YEARLY",
        "YEARLY;BYMONTH=11;BYDAY=4TH",
        "HOURLY;INTERVAL=168;COUNT=3",
    ])
    func aRepeatFiresWhenItsRuleSays(rule: String) throws {
        let lines =
            "DTSTART;TZID=Europe/Stockholm:20270131T090000\nRRULE:FREQ=\(rule)\nEXDATE;TZID=Europe/Stockholm:20270331T090000"
        let span = try Interval(from: instant("2027-01-31T09:00:00Z"), to: instant("2028-03-05T00:00:00Z"))
        var events = ICalendar(span: span, zone: zone)
        try events.add(Array(ics("UID:1\n" + lines).utf8))
        let result = try translate(toDo(calendar(lines)))
        var engine = Engine(settings: EngineSettings(zone: zone), file: OppsFile(places: [], opps: [result.opp]))
        var fired: [Instant] = []
        for case .alert(let alert, let time) in engine.advance(to: span.from) + engine.advance(to: span.to)
        where alert.kind == "opp" {
            fired.append(time)
        }
        #expect(!fired.isEmpty && fired == events.events.map(\.start), "\(result.opp.rule)")
        #expect(result.omissions == [])
    }

    @Test(arguments: ["MONTHLY;BYDAY=-2FR", "YEARLY;BYWEEKNO=20", "MONTHLY;INTERVAL=5;BYDAY=1MO", "DAILY;BYHOUR=8,20"])
    func aRepeatThatCannotBeSaidIsReportedAndKept(rule: String) throws {
        let result = try translate(toDo(calendar("DUE:20270301T080000\nRRULE:FREQ=\(rule)")))
        #expect(result.omissions.first?.contains(rule) == true)
        #expect(result.opp.options.note?.contains(rule) == true && result.opp.goal?.isTask == true)
    }

    @Test func eachWayOfCompletingAnInstanceIsSeen() throws {
        let weekly = "RRULE:FREQ=WEEKLY;COUNT=4\nDTSTART:20270301T090000"
        let moved = "RRULE:FREQ=WEEKLY;COUNT=3\nDTSTART:20270308T090000"
        let instance = "RECURRENCE-ID:20270301T080000Z\nSTATUS:COMPLETED"
        let before = try toDo(calendar(weekly))
        for after in try [calendar(moved), calendar(weekly, instance), calendar(instance, moved)].map(toDo) {
            #expect(after.hasMovedOn(since: before) && !after.isClosed)
            #expect(
                try translate(after).opp.rule
                    == "on mon and at 09:00 and on 2027-03-08..2027-03-22; each until done; from 2027-03-08")
        }
        #expect(try !toDo(calendar("RRULE:FREQ=WEEKLY\nDTSTART:20270303T090000")).hasMovedOn(since: before))
    }

    @Test func completingMovesItOnOverAClockChangeAndClosesItAtItsEnd() throws {
        var task = try toDo(
            calendar(
                "RRULE:FREQ=WEEKLY;COUNT=2\nDUE;TZID=Europe/Stockholm:20270322T090000\n"
                    + alarm("TRIGGER;VALUE=DATE-TIME:20270322T073000Z")))
        let time = try instant("2027-03-22T10:00:00Z")
        task.completeInstance(through: time, at: time)
        for part in ["COUNT=1", "DUE;TZID=Europe/Stockholm:20270329T090000", "20270329T063000Z"] {
            #expect(task.text.contains(part))
        }
        task.completeInstance(through: time, at: time)
        #expect(task.isClosed)
    }

    @Test func whatIsNotKnownGoesBackAsItCame() throws {
        let odd = [#"X-Odd;p="a:b";Q=\n:v\,w\x"#, "GEO:1.50;2.50", "BEGIN:X-PART\r\nA:b\r\nEND:X-PART"]
        var task = try toDo(calendar(odd.joined(separator: "\n").replacing("\r\n", with: "\n")))
        task.title = "New; " + String(repeating: "å", count: 60)
        #expect(odd.allSatisfy(task.text.contains))
        #expect(try toDo(Array(task.text.utf8)).title == task.title)
    }

    @Test(arguments: [
        "anytime; by 2027-04-01 17:00; priority low; warn 2d before; from 2027-03-20; list \"A, b\"; note \"x; y\"",
        "on 2027-04-01 and at 09:00; by 2027-04-02", "dry and near home; 3 times a week; takes 45min",
        "leaving home; until done; urgent", "on day 30 and at 09:00; each until done; warn 3d before",
    ])
    func anOppThatIsWrittenAsATaskIsReadBackTheSame(rule: String) throws {
        let opp = try Opp(name: "Run", rule: rule, places: translator.places)
        let engine = Engine(
            settings: EngineSettings(zone: zone), file: OppsFile(places: translator.places, opps: [opp]))
        #expect(try translate(toDo(Array(translator.calendar(of: engine.trackers).utf8))).opp == opp)
    }

    @Test func aScheduleThatIsWrittenAsARuleKeepsItsWarning() throws {
        let file = try OppsFile(parsing: "A: on mar 3 and at 09:00; each until done; warn 7d before", file: "")
        let engine = Engine(settings: EngineSettings(zone: zone), file: file)
        let read = try translate(toDo(Array(translator.calendar(of: engine.trackers).utf8))).opp
        #expect(read.when == file.opps[0].when)
        #expect(read.goal == .repeatingTask && read.options.warning == .days(7))
    }

    @Test func aScheduleIsWrittenAsARule() throws {
        let engine = try Engine(
            settings: EngineSettings(zone: zone),
            file: OppsFile(parsing: "A: on last fri and at 17:00; each until done", file: ""))
        let text = try translator.calendar(of: engine.trackers)
        #expect(
            text.contains("RRULE:FREQ=MONTHLY;BYDAY=-1FR") && text.contains("DUE:20270326T170000\r")
                && !text.contains("when:"))
    }

    @Test(arguments: 0..<4) func aDamagedFileGivesOppsOrAnError(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let whole = calendar(
            "DTSTART:20270301T090000Z\nDURATION:PT1H\nRRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=5;BYDAY=MO\nPRIORITY:1\n"
                + alarm("TRIGGER:-PT15M"))
        var count = 0
        for _ in 0..<400 {
            for toDo in (try? ToDo.all(in: random.damaged(String(decoding: whole, as: UTF8.self)), zone: zone)) ?? [] {
                guard let opp = try? translate(toDo).opp else { continue }
                #expect(try Opp(name: opp.name, rule: opp.rule, places: []) == opp)
                count += 1
            }
        }
        #expect(count > 20)
    }
}
