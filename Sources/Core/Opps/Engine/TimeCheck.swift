import Bus

/// Keeps one line with a wrong date from deciding the time of a whole log, which can never run backwards.
///
/// A line that leaps far ahead is held until the next one shows whether the log really goes on from there.
package struct TimeCheck {
    package enum Outcome {
        case good(Line, number: Int)
        case bad(Fault, number: Int)
    }

    private static let plausible = Interval(
        from: Instant(seconds: Day(year: 1971, month: 1, day: 1).startSeconds),
        to: Instant(seconds: Day(year: 2200, month: 1, day: 1).startSeconds))
    private static let longestStep = Span.days(400)
    /// Nothing was being recorded through a longer silence, so it is not played out second by second.
    private static let longestSilence = Span.days(3653)

    private var now: Instant?
    private var leap: (line: Line, number: Int, time: Instant)?

    package init() {}

    /// The usual case, in which the line is simply good. Any other line goes to `push`.
    package mutating func admits(_ time: Instant) -> Bool {
        guard leap == nil, let now, time >= now, time - now <= Self.longestStep, time < Self.plausible.to else {
            return false
        }
        self.now = time
        return true
    }

    /// `time` is where the line would move the log on to.
    package mutating func push(_ line: Line, number: Int, time: Instant) -> [Outcome] {
        guard time < Self.plausible.to, time >= Self.plausible.from || now != nil else {
            return [.bad(Fault("its time, \(time), cannot be right"), number: number)]
        }
        var outcomes = settleLeap(next: time)
        if let now, time - now > Self.longestStep {
            leap = (line, number, time)
        } else {
            now = line.topic == Topic.gap ? time : max(now ?? time, time)
            outcomes.append(.good(line, number: number))
        }
        return outcomes
    }

    package mutating func finish() -> [Outcome] { settleLeap(next: nil) }

    private mutating func settleLeap(next: Instant?) -> [Outcome] {
        guard let (line, number, time) = leap, let start = now else { return [] }
        leap = nil
        let isLong = time - start > Self.longestSilence
        guard next.map({ $0 - start > time - $0 }) ?? !isLong else {
            return [.bad(Fault("its time, \(time), is far ahead of the rest of the log"), number: number)]
        }
        now = time
        let gap = Line(at: Timestamp(time), topic: Topic.gap, data: Gap(from: start, to: time).data)
        return ((isLong ? [gap] : []) + [line]).map { .good($0, number: number) }
    }
}
