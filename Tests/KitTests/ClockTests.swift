import EventLoop
import Glibc
import Testing

struct ClockTests {
    @Test(arguments: 0..<3) func aStallBetweenTwoReadingsIsNoJump(stalledAfter: Int) {
        var (elapsed, count) = (Duration.zero, 0)
        let lead = Duration.lead(of: CLOCK_REALTIME) { clock in
            defer { (elapsed, count) = (elapsed + .seconds(count == stalledAfter ? 150 : 0), count + 1) }
            return elapsed + .seconds(clock == CLOCK_REALTIME ? 1000 : 0)
        }
        #expect(lead == .seconds(1000))
    }
}
