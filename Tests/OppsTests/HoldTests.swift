import Bus
import Testing
import Zones

@testable import Opps

private let rain = #"weather {"precipitation":"rain"}"#
private let noRain = #"weather {"precipitation":"none"}"#

private func engine(_ opps: String) throws -> Engine {
    try Engine(settings: EngineSettings(zone: .utc), file: OppsFile(parsing: opps, file: "test"))
}

extension Engine {
    fileprivate var firstHolds: [Hold] { holds(on: trackers[0]) }
}

struct HoldTests {
    @Test func anOppIsHeldUntilItTurnsFalseAndItsQuietTimeEnds() throws {
        var engine = try engine("Run: dry; at most every 1h")
        try engine.feed("07:00 \(rain)")
        #expect(engine.firstHolds == [])
        try engine.feed("08:00 \(noRain)")
        #expect(try engine.firstHolds == [.fired(at: time("08:00")), .quiet(until: time("09:00"))])
        try engine.feed("08:10 \(rain)")
        #expect(try engine.firstHolds == [.quiet(until: time("09:00"))])
        try engine.feed("08:20 \(noRain)")
        #expect(try engine.feed("09:30 tick").brief == ["09:00 Run"])
    }

    @Test func aSnoozeTakesThePlaceOfTheOtherHolds() throws {
        var engine = try engine("Run: dry; once")
        try engine.feed("08:00 \(noRain)")
        #expect(engine.firstHolds == [.retired])
        try engine.feed(#"08:01 do/answer {"opp":"Run","action":"snooze","for_s":600}"#)
        #expect(try engine.firstHolds == [.snoozed(until: time("08:11"))])
        #expect(try engine.feed("08:30 tick").brief == ["08:11 Run"])
        #expect(engine.firstHolds == [.retired])
    }

    @Test func aPomodoroHoldsAllButUrgentOpps() throws {
        var engine = try engine("Run: dry\nFlee: dry; urgent")
        try engine.feed("08:00 do/pomodoro/start")
        #expect(try engine.firstHolds == [.focus(until: time("08:25"))])
        #expect(engine.holds(on: engine.trackers[1]) == [])
        #expect(engine.diagnosis(of: engine.trackers[0])?.holds.map(\.hold) == engine.firstHolds)
    }

    @Test func nextTimeBringsBackWhatOnceRetired() {
        var state = FiringState()
        state.handle(.fired(staysArmed: false, retires: true, repeatAt: nil))
        #expect(state.phase == .retired(isArmed: false))
        state.handle(.putOff(revives: true))
        #expect(state.phase == .disarmed)
        state.handle(.rearmed)
        #expect(state == FiringState())
    }

    @Test func aRestoreDropsOnlyTheFollowUpsThatHavePassed() throws {
        var state = FiringState()
        try state.handle(.snoozed(until: time("09:00")))
        try state.handle(.restored(at: time("08:00")))
        #expect(try state.followUp == .snoozed(until: time("09:00")))
        try state.handle(.restored(at: time("10:00")))
        #expect(!state.owesAlert)
    }

    @Test func whatTwoDevicesMakeInOneSecondHasDifferentKeys() throws {
        let keys = try ["one", "other"].flatMap { device in
            var engine = try engine("")
            _ = try engine.effects(of: #"08:00 do/opp/add {"name":"Run","when":"dry"}"#, id: device + "1")
            _ = try engine.effects(of: #"08:00 do/pomodoro/start {"activity":"Write"}"#, id: device + "2")
            return [engine.trackers[0].key, engine.pomodoroState.timer.running?.id]
        }
        #expect(Set(keys).count == 4)
    }

    @Test func anIDOutlivesEditsRenamesAndRestarts() throws {
        var engine = try engine("FromFile: dry")
        try engine.feed(#"08:00 do/opp/add {"name":"Run","when":"dry"}"#)
        let ids = engine.trackers.map(\.id)
        try engine.feed(#"08:00 do/opp/edit {"name":"Run","new_name":"Jog","when":"raining"}"#)
        try engine.feed(#"08:00 do/opp/edit {"name":"FromFile","new_name":"Other"}"#)
        try engine.feed(#"08:00 do/opp/add {"name":"Run","when":"dry"}"#)
        let restarted = try Engine(Snapshot(data: engine.snapshot.data)).trackers.map(\.id)
        #expect(Array(restarted.prefix(2)) == ids)
        #expect(Set(restarted).count == 3)
    }
}
