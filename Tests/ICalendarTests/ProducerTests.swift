import Bus
import ICalendar
import TestSupport
import Testing

/// What calendar programs write, as against what the standard has in mind.
struct ProducerTests {
    private let daily = "UID:a\nSUMMARY:A\nRRULE:FREQ=DAILY;COUNT=2\n"

    @Test(arguments: [
        "DTSTART;TZID=Europe/Stockholm:20270301T090000\nEXDATE:20270301T090000",
        "DTSTART:20270301T090000\nEXDATE:20270301T090000Z",
        "DTSTART;TZID=Asia/Tokyo:20270301T170000\nEXDATE:20270301T170000",
    ])
    func anExceptionMatchesWhereOneSideHasNoZone(lines: String) throws {
        #expect(try events(ics(daily + lines)) == ["02T08:00-02T08:00 A"])
    }

    @Test func anAllDayExceptionInUTCIsRightInNewZealand() throws {
        let series = "UID:a\nSUMMARY:A\nRRULE:FREQ=DAILY;COUNT=2\nDTSTART;VALUE=DATE:20270303\nEXDATE:20270303T110000Z"
        #expect(try events(ics(series), in: "Pacific/Auckland") == ["02T11:00-03T11:00 A"])
    }

    @Test func aCalendarsOwnZoneIsThatOfItsFloatingTimes() throws {
        let text = ics("UID:a\nSUMMARY:A\nDTSTART:20270302T090000", head: "X-WR-TIMEZONE:America/New_York\n")
        #expect(try events(text) == ["02T14:00-02T14:00 A"])
    }

    @Test func anOverrideOfAnInstanceThatIsGoneIsGoneToo() throws {
        let text = ics(
            daily + "SEQUENCE:2\nDTSTART:20270301T090000Z\nEXDATE:20270302T090000Z",
            "UID:a\nSUMMARY:Old\nSEQUENCE:1\nRECURRENCE-ID:20270302T090000Z\nDTSTART:20270302T150000Z")
        #expect(try events(text) == ["01T09:00-01T09:00 A"])
    }

    @Test func differentEventsWithOneUIDAreBothKept() throws {
        let text = ics("UID:a\nSUMMARY:A\nDTSTART:20270301T090000Z", "UID:a\nSUMMARY:B\nDTSTART:20270305T090000Z")
        #expect(try events(text) == ["01T09:00-01T09:00 A", "05T09:00-05T09:00 B"])
        #expect(try Set(read(bytes: Array(text.utf8)).events.map(\.id)).count == 2)
    }

    @Test func anInstanceHasItsOwnAnswer() throws {
        let text = ics(
            daily + "DTSTART:20270301T090000Z\nATTENDEE;PARTSTAT=DECLINED:mailto:me@example.org",
            "UID:a\nSUMMARY:Yes\nRECURRENCE-ID:20270302T090000Z\nDTSTART:20270302T090000Z\nATTENDEE;PARTSTAT=ACCEPTED:mailto:me@example.org"
        )
        #expect(try read(bytes: Array(text.utf8), addresses: ["me@example.org"]).events.map(\.title) == ["Yes"])
    }

    @Test func outlooksCancelledMeetingIsLeftOutButNotABusyOneWithSuchATitle() throws {
        let text = ics(
            "UID:a\nSUMMARY:Canceled: A\nDTSTART:20270301T090000Z\nX-MICROSOFT-CDO-BUSYSTATUS:FREE",
            "UID:b\nSUMMARY:Cancelled: a talk\nDTSTART:20270302T090000Z")
        #expect(try events(text) == ["02T09:00-02T09:00 Cancelled: a talk"])
    }

    @Test func anUnreadableEventMakesItsDayUnknown() throws {
        let calendar = try read(bytes: Array(ics("UID:a\nDTSTART;TZID=Nowhere:20270310T090000").utf8))
        #expect(calendar.unknown.map { "\($0.from) \($0.to)" } == ["2027-03-09T10:00:00Z 2027-03-11T14:00:00Z"])
    }
}
