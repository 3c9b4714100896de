import Bus
import ICalendar
import TestSupport
import Testing

struct RepeatRuleTests {
    /// The days of March 2027 on which a rule falls. 1 March is a Monday, in week 9.
    @Test(arguments: [
        ("20270131", "FREQ=DAILY;BYMONTHDAY=-1", [31]),
        ("20270101", "FREQ=DAILY;BYMONTHDAY=-31,-2", [1, 30]),
        ("20270101", "FREQ=WEEKLY;BYDAY=MO,WE,FR;BYSETPOS=-1", [5, 12, 19, 26]),
        ("20270101", "FREQ=DAILY;INTERVAL=10;BYHOUR=9,15;BYSETPOS=1", [2, 12, 22]),
        ("20260302", "FREQ=YEARLY;BYWEEKNO=10;BYDAY=MO", [8]),
        ("20260304", "FREQ=YEARLY;BYWEEKNO=10", [10]),
        ("20270129", "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", [31]),
        ("20270131", "FREQ=MONTHLY;COUNT=2", [31]),
        ("20270302", "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=SU;COUNT=4", [2, 14, 16, 28]),
        ("19000301", "FREQ=YEARLY;BYYEARDAY=60,-300", [1, 7]),
        ("20260101", "FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", []),
        ("20260101", "FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30", []),
    ])
    func aRuleFallsOnItsDays(start: String, rule: String, days: [Int]) throws {
        let found = try events(ics("UID:a\nDTSTART:\(start)T090000Z\nRRULE:\(rule)"))
        #expect(found.compactMap { Int($0.prefix(2)) } == days)
    }
}
