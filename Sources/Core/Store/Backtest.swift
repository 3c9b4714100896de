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
    /// Without the bulky readings that `opp` has no use for. It is for the history, whose lines all have one form.
    package func narrowed(to opp: Opp) -> Log {
        let unused = [Topic.forecast + "\"", Topic.calendarPrefix, Topic.nearbyPrefix, Topic.location + "\""].filter {
            start in
            !opp.condition.topics.contains { ($0 + "\"").hasPrefix(start) }
        }.map { Array("\",\"topic\":\"\($0)".utf8) }
        return Log { take in
            try read { frames in
                try take(
                    frames.filter { frame in
                        let rest = frame.bytes?.dropFirst(#"{"at":""#.count).drop { $0 != UInt8(ascii: "\"") } ?? []
                        return !unused.contains { rest.starts(with: $0) }
                    })
            }
        }
    }
}
