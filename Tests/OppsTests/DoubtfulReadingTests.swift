import Bus
import TestSupport
import Testing

@testable import Opps

struct DoubtfulReadingTests {
    private let week = #""from":"2027-03-01T00:00:00Z","to":"2027-03-08T00:00:00Z""#

    private func event(_ title: String, at time: String) -> String {
        #"{"title":"\#(title)","start":"2027-03-01T\#(time):00Z","end":"2027-03-01T11:00:00Z"}"#
    }

    @Test func theTimeOfAnUnreadableEventIsNotFree() throws {
        let unknown = #""unknown":[{"from":"2027-03-01T08:30:00Z","to":"2027-03-01T10:00:00Z"}]"#
        let fired = try alerts("A: free for 1h", #"08:00 calendar/a {\#(week),"events":[],\#(unknown)}"#, "12:00 tick")
        #expect(fired.brief == ["10:00 A"])
    }

    @Test func eventsThatStartTogetherAreAllNamed() throws {
        let events = [event("Standup", at: "10:00"), event("Dentist", at: "10:00")].joined(separator: ",")
        let fired = try alerts("A: event begins", #"08:00 calendar/a {\#(week),"events":[\#(events)]}"#, "12:00 tick")
        #expect(fired.map(\.alert.body) == [#""Standup" and "Dentist" begin at 10:00"#])
    }

    @Test func aSnoozedAlertAlsoNamesTheEventsThatItHeldBack() throws {
        let events = [event("Standup", at: "10:00"), event("Dentist", at: "10:05")].joined(separator: ",")
        let fired = try alerts(
            "A: event begins in 10min", #"08:00 calendar/a {\#(week),"events":[\#(events)]}"#,
            #"09:51 do/answer {"opp":"A","action":"snooze"}"#, "12:00 tick")
        #expect(fired.brief == ["09:50 A", "10:01 A"])
        #expect(fired[1].alert.body.contains(#""Dentist" begins at 10:05"#))
    }

    @Test(arguments: [(true, ["09:00 A"]), (false, [])])
    func thePhonesOwnWordThatItLeftCountsAtTheEdge(hasLeft: Bool, expected: [String]) throws {
        let fired = try alerts(
            "A: leaving 48,11", #"08:00 location {"lat":48,"lon":11}"#,
            #"09:00 location {"lat":48.001,"lon":11,"accuracy_m":20,"left_region":\#(hasLeft)}"#)
        #expect(fired.brief == expected)
    }
}
