import Bus
import ICalendar
import TestSupport
import Testing
import Zones

/// Reads March 2027 in Stockholm, where the clocks go forward on the 28th.
func read(bytes: [UInt8], addresses: [String] = [], zone: String = "Europe/Stockholm") throws -> ICalendar {
    let span = try Interval(from: instant("2027-03-01T00:00:00Z"), to: instant("2027-04-01T00:00:00Z"))
    var calendar = try ICalendar(span: span, zone: Zone(named: zone), addresses: addresses)
    try calendar.add(bytes)
    return calendar
}

/// "27T08:00-27T09:00 Title", in UTC.
func events(_ text: String, in zone: String = "Europe/Stockholm") throws -> [String] {
    let calendar = try read(bytes: Array(text.utf8), zone: zone)
    #expect(calendar.problems == [])
    return calendar.events.sorted { $0.start < $1.start }.map { event in
        [event.start, event.end].map { $0.description.dropFirst(8).prefix(8) }.joined(separator: "-") + " "
            + event.title
    }
}

struct ICalendarTests {
    @Test(arguments: [
        ";TZID=Europe/Stockholm", "", ";TZID=/mozilla.org/20070129_1/Europe/Stockholm",
        ";TZID=\"W. Europe Standard Time\"",
    ])
    func aSeriesKeepsItsLocalTimeOverAClockChange(zone: String) throws {
        let text = ics("UID:a\nSUMMARY:A\nDTSTART\(zone):20270327T090000\nDURATION:PT1H\nRRULE:FREQ=DAILY;COUNT=2")
        #expect(try events(text) == ["27T08:00-27T09:00 A", "28T07:00-28T08:00 A"])
    }

    @Test func aFilesOwnZoneCountsOnlyWhereTheSystemHasNone() throws {
        func zone(_ id: String) -> String {
            "BEGIN:VTIMEZONE\nTZID:\(id)\nBEGIN:STANDARD\nDTSTART:16010101T000000\nTZOFFSETFROM:+0500\nTZOFFSETTO:+0500\nEND:STANDARD\nEND:VTIMEZONE\n"
        }
        let text = ics(
            "UID:a\nSUMMARY:A\nDTSTART;TZID=Mine:20270302T090000",
            "UID:b\nSUMMARY:B\nDTSTART;TZID=Europe/London:20270302T090000",
            head: zone("Mine") + zone("Europe/London"))
        #expect(try events(text) == ["02T04:00-02T04:00 A", "02T09:00-02T09:00 B"])
    }

    @Test func anAllDayEventRunsBetweenLocalMidnights() throws {
        #expect(
            try events(ics("UID:a\nSUMMARY:A\nDTSTART;VALUE=DATE:19650328\nRRULE:FREQ=YEARLY")) == [
                "27T23:00-28T22:00 A"
            ])
    }

    @Test func changesToInstancesAreFollowed() throws {
        let text = ics(
            "UID:a\nSUMMARY:Moved\nRECURRENCE-ID:20270303T100000Z\nDTSTART:20270303T150000Z",
            "UID:a\nSUMMARY:A\nSEQUENCE:2\nDTSTART:20270301T100000Z\nRRULE:FREQ=DAILY;UNTIL=20270306\nEXDATE:20270302T100000Z\nRDATE;VALUE=PERIOD:20270228T230000Z/PT2H",
            "UID:a\nSUMMARY:Outdated\nSEQUENCE:1\nDTSTART:20270320T100000Z",
            "UID:a\nRECURRENCE-ID:20270304T100000Z\nDTSTART:20270304T100000Z\nSTATUS:CANCELLED",
            "UID:a\nSUMMARY:Later\nRECURRENCE-ID;RANGE=THISANDFUTURE:20270305T100000Z\nDTSTART:20270305T110000Z\nDTEND:20270305T113000Z"
        )
        #expect(
            try events(text) == [
                "28T23:00-01T01:00 A", "01T10:00-01T10:00 A", "03T15:00-03T15:00 Moved", "05T11:00-05T11:30 Later",
                "06T11:00-06T11:30 Later",
            ])
    }

    @Test(arguments: [
        (":20270302T090000Z", true), (":20270302T090000Z\nTRANSP:TRANSPARENT", false), (";VALUE=DATE:20270302", false),
        (":20270302T090000Z\nTRANSP:OPAQUE\nX-MICROSOFT-CDO-BUSYSTATUS:FREE", false),
        (";VALUE=DATE:20270302\nTRANSP:OPAQUE", true),
        (";VALUE=DATE:20270302\nX-MICROSOFT-CDO-BUSYSTATUS:OOF", true),
    ])
    func busyMeansWhatAPersonMeans(start: String, isBusy: Bool) throws {
        #expect(try read(bytes: Array(ics("UID:a\nDTSTART\(start)").utf8)).events.map(\.isBusy) == [isBusy])
    }

    @Test(arguments: [
        ("DTSTART:tomorrow", "DTSTART"), ("DTSTART;TZID=Nowhere:20270302T090000", "\"Nowhere\" is unknown"),
        ("DTSTART:20270302T090000Z\nRRULE:FREQ=SOMETIMES", "RRULE"),
        ("DTSTART:20200302T090000Z\nRRULE:FREQ=SECONDLY", "too often"),

        ("DTSTART:20270302T090000Z\nDTEND:20270301T090000Z", "ends before"),
    ])
    func oneBrokenEventIsNamedAndTheRestKept(lines: String, cause: String) throws {
        let calendar = try read(
            bytes: Array(ics("UID:a\nSUMMARY:Broken\n\(lines)", "UID:b\nSUMMARY:B\nDTSTART:20270302T090000Z").utf8))
        #expect(calendar.events.map(\.title) == ["B"])
        #expect(
            calendar.problems.map { $0.contains("\"Broken\"") && $0.contains(cause) } == [true], "\(calendar.problems)")
    }

    @Test func aFileReadsAlikeHoweverItWasSaved() throws {
        let text = ics("UID:a\nSUMMARY:Café\\, 東京\nDTSTART:20270302T090000Z")
        let cut = try #require(Array(text.utf8).firstIndex(of: 0xA9))
        let forms = [
            Array(("\u{FEFF}" + text).utf8), Array(text.replacing("\r\n", with: "\n\n").utf8),
            Array(text.replacing("\r\n", with: "\r").utf8),
            ("\u{FEFF}" + text).utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] },
            Array(text.utf8.prefix(cut)) + [13, 10, 32] + text.utf8.dropFirst(cut),
            Array(text.lowercased().replacing("café", with: "Café").utf8),
        ]
        for form in forms {
            #expect(try read(bytes: form).events.map { "\($0.start) \($0.title)" } == ["2027-03-02T09:00:00Z Café, 東京"])
        }
    }

    @Test(arguments: [
        ("<!DOCTYPE html><p>Sign in", "web page"), ("", "no BEGIN"), ("BEGIN:VCALENDAR\nBEGIN:VEVENT\n", "cut off"),
    ])
    func whatIsNoWholeCalendarIsRefused(text: String, cause: String) {
        #expect(#expect(throws: Fault.self) { try read(bytes: Array(text.utf8)) }?.description.contains(cause) == true)
    }
}
