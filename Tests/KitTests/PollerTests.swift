import Bus
import Sensing
import TestSupport
import Testing

/// A poller on a clock that moves by hand, with a source that answers as it is told to.
private final class Rig {
    let clock = ManualClock()
    /// Nil leaves a fetch under way.
    var outcome: Poller.Outcome? = .succeeded(nextIn: .minutes(10))
    /// The seconds at which fetches began.
    private(set) var fetches: [Int] = []
    private(set) lazy var poller: Poller = Poller(on: clock, pace: Poller.Pace(longestInterval: .hours(1))) {
        [unowned self] in
        fetches.append(Int(clock.elapsed.components.seconds))
        if let outcome { poller.finish(outcome) }
    }

    init(need: SensorDemand = .untold) {
        poller.need = need
        poller.restart()
    }

    func ask(unlessWithin age: Span) -> Bool? {
        var answer: Bool?
        poller.fetchOnce(unlessWithin: age) { answer = $0 }
        clock.advance()
        return answer
    }
}

private func every(_ span: Span) -> SensorDemand { .readings(Demand(every: span)) }

struct PollerTests {
    @Test func demandSetsThePaceWithinTheLongestInterval() {
        let rig = Rig()
        rig.clock.advance(by: .minutes(12))
        rig.poller.need = every(.minutes(5))
        rig.clock.advance(by: .minutes(3))
        rig.poller.need = every(.days(1))
        rig.clock.advance(by: .minutes(61))
        #expect(rig.fetches == [0, 600, 900, 4500])
    }

    @Test func withNoDemandNothingWakesIt() {
        let rig = Rig(need: .nothing)
        rig.poller.wake()
        rig.poller.fetchSoon()
        #expect(!rig.clock.hasTimers)
        rig.poller.insist()
        rig.clock.advance(by: .days(1))
        #expect(rig.fetches == [0] && !rig.clock.hasTimers)
    }

    @Test func failuresAreTriedEverFurtherApartUntilOneWorks() {
        let rig = Rig()
        rig.outcome = .failed(Fault("down"))
        rig.clock.advance(by: .seconds(210))
        #expect(rig.poller.trouble == Status(.failing, "down", retryAt: rig.clock.now + .seconds(240)))
        rig.outcome = .succeeded(nextIn: .minutes(10))
        rig.clock.advance(by: .minutes(15))
        #expect(rig.fetches == [0, 30, 90, 210, 450, 1050] && rig.poller.trouble == nil)
    }

    @Test func nothingButNewSettingsBreaksTheServersRespite() {
        let rig = Rig()
        rig.outcome = .failed(RetryableError("slow down", wait: .hours(2)))
        rig.clock.advance()
        rig.poller.wake()
        rig.poller.need = .nothing
        #expect(rig.ask(unlessWithin: .zero) == false)
        rig.poller.need = .untold
        rig.clock.advance(by: .minutes(121))
        rig.poller.restart()
        rig.clock.advance()
        #expect(rig.fetches == [0, 7200, 7260])
    }

    @Test func aServersRespiteLastsADayAtMost() {
        let rig = Rig()
        rig.outcome = .succeeded(nextIn: .minutes(10), respite: .days(365))
        rig.clock.advance(by: .hours(25))
        #expect(rig.fetches == [0, 86400])
    }

    /// Each of these comes between the moment at which a fetch is asked for and the moment at which its timer fires.
    @Test(arguments: 0..<5)
    func aFetchThatIsDueIsNeverPutOff(interruption: Int) {
        let rig = Rig()
        rig.clock.advance(by: .minutes(1))
        rig.poller.fetchSoon()
        switch interruption {
        case 0: rig.poller.need = every(.hours(1))
        case 1: rig.poller.fetchSoon(after: .hours(1))
        case 2: rig.poller.resume(fromReadingAged: .zero, nextIn: .hours(1))
        case 3: rig.clock.start = rig.clock.start - .days(365)
        default:
            rig.poller.need = .nothing
            rig.poller.need = .untold
        }
        rig.clock.advance()
        #expect(rig.fetches == [0, 60])
    }

    @Test func aRequestDuringAFetchLeadsToOneMore() {
        let rig = Rig()
        rig.outcome = nil
        rig.clock.advance()
        for _ in 1...3 { rig.poller.fetchSoon() }
        rig.clock.advance(by: .seconds(5))
        rig.outcome = .succeeded(nextIn: .minutes(10))
        rig.poller.finish(.succeeded(nextIn: .minutes(10)))
        rig.clock.advance(by: .minutes(5))
        #expect(rig.fetches == [0, 5])
    }

    @Test func aLookFetchesOnlyIfTheReadingIsOld() {
        let rig = Rig(need: .nothing)
        #expect(rig.ask(unlessWithin: .minutes(10)) == true)
        rig.clock.advance(by: .minutes(9))
        #expect(rig.ask(unlessWithin: .minutes(10)) == false)
        rig.clock.advance(by: .minutes(1))
        #expect(rig.ask(unlessWithin: .minutes(10)) == true)
        #expect(rig.fetches == [0, 600] && !rig.clock.hasTimers)
    }

    @Test func aCachedReadingSparesTheFirstFetch() {
        let clock = ManualClock()
        var count = 0
        let poller = Poller(on: clock) { count += 1 }
        poller.resume(fromReadingAged: .minutes(4), nextIn: .minutes(10))
        clock.advance(by: .seconds(359))
        #expect(count == 0)
        clock.advance(by: .seconds(1))
        withExtendedLifetime(poller) { #expect(count == 1) }
    }

    @Test func aSourceThatWasBlockedAndRestsIsTriedForWhoeverAsks() {
        let rig = Rig(need: .nothing)
        rig.outcome = .blocked(Status(.idle, "no position yet"))
        rig.poller.insist()
        rig.clock.advance(by: .minutes(1))
        rig.outcome = .succeeded(nextIn: .minutes(10))
        var answers: [Bool] = []
        rig.poller.fetchOnce(unlessWithin: .zero) { answers.append($0) }
        rig.clock.advance(by: .hours(1))
        #expect(rig.fetches == [0, 60] && answers == [true] && rig.poller.trouble == nil)
    }

    @Test func aBlockedSourceWaitsToBeWokenAndStillOwesItsFirstFetch() {
        let rig = Rig(need: .nothing)
        rig.outcome = .blocked(Status(.waiting, "no Wi-Fi"))
        rig.poller.insist()
        rig.clock.advance(by: .minutes(30))
        #expect(rig.poller.trouble == Status(.waiting, "no Wi-Fi"))
        rig.outcome = .succeeded(nextIn: .minutes(10))
        rig.poller.wake()
        rig.clock.advance(by: .hours(5))
        #expect(rig.fetches == [0, 1800])
    }
}
