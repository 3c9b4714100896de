import Bus
import Opps
import Testing

struct HeadlineTests {
    @Test(arguments: [
        ("on tue and at 19:00 and dry", "Every Tuesday at 19:00, when it is dry"),
        ("dry and not (dry for the last 1h)", "When it is dry and that has begun in the last 1 h"),
        ("not rainfall above 1mm in the last 2d", "When it has rained at most 1 mm in the last 2 d"),
        (
            "(every 2 weeks from 2027-03-05 or every 2 weeks from 2027-03-16) and at 07:00",
            "Every 2 weeks on Tuesday and Friday from Friday 5 March at 07:00"
        ),
        (
            "every 2 weeks from 2027-03-05 or every 3 weeks from 2027-03-09",
            "Every 2 weeks from Friday 5 March and every 3 weeks from Tuesday 9 March"
        ),
        (
            "every 10min from 2027-03-01 05:31 and on 2027-03-01 and not (on 2027-03-01 and after 05:52)",
            "Every 10 min from today at 05:31 until 05:51"
        ),
        (
            "every 8h from 2027-03-02 07:00 and on 2027-03-02..2027-03-04 and not (on 2027-03-04 and after 15:01)",
            "Every 8 h from tomorrow at 07:00 until Thursday 4 March at 15:00"
        ),
        ("every 2h from 2027-03-01 10:00 and on 2027-03-01", "Every 2 h from today at 10:00 until the day ends"),
    ])
    func aWhenIsSaidInOneLine(when: String, expected: String) throws {
        let opp = try Opp(name: "A", rule: when, places: [])
        let today = Day(year: 2027, month: 3, day: 1)
        #expect(Paraphrase(places: [], units: .metric).headline(of: opp, on: today) == expected)
    }
}
