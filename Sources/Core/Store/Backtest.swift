import Bus
import Opps

/// What one Opp would have done over a log.
package struct Backtest {
    package private(set) var alerts: [(alert: Alert, at: Instant)] = []
    package private(set) var engine: Engine
    package private(set) var isClean = true

    /// `replay` has the Opp as its only one. What comes before `start` only sets the scene.
    package init(_ replay: Replay, over log: Log, from start: Instant, to end: Instant?) throws {
        var replay = replay
        var alerts = alerts
        replay.tally = Tally(from: start)
        isClean = try replay.play(log, until: end) { effects, _ in
            for case .alert(let alert, let time) in effects where alert.opp != nil && time >= start {
                alerts.append((alert, time))
            }
        }
        engine = replay.engine
        self.alerts = alerts
        if let now = engine.now { engine.tally?.close(at: now) }
    }

    package var tally: Tally { engine.tally ?? Tally(from: .never) }
}

extension Log {
    /// The same log without the many or bulky readings that `opp` has no use for.
    package func narrowed(to opp: Opp) -> Log {
        let used = opp.condition.topics
        let kinds = [Topic.forecast, Topic.forecastAtPrefix, Topic.location, Topic.calendarPrefix, Topic.nearbyPrefix]
        let unused = kinds.filter { kind in !used.contains { $0.hasPrefix(kind) } }
        var log = self
        log.skips = { topic in unused.contains { $0.hasSuffix("/") ? topic.hasPrefix($0) : topic == $0 } }
        return log
    }
}
