import Bus
import Text

/// A stretch in which an Opp is expected to be true.
package struct Window: Sendable {
    package let span: Interval
    /// What must also go its way, and cannot be foreseen.
    package let proviso: Condition?
}

/// An Opp's coming windows.
package struct ComingWindows: Sendable {
    package static let week = Span.days(7)

    package let opp: Opp
    package let timeline: Timeline
    package let windows: [Window]

    /// With `asAnswered`, a window that the user has skipped is left out, and the end of a postponement is one if it alerts.
    init(of tracker: Tracker, at now: Instant, over length: Span = week, asAnswered: Bool = false, in world: World) {
        let projector = Projector(
            world: world, now: now, fences: tracker.fences, memory: tracker.state.memory,
            lastAccepted: tracker.state.lastAccepted, isHopeful: true)
        let projection = projector.project(
            tracker.opp.condition, over: Interval(from: now, to: now + length), by: .expected)
        opp = tracker.opp
        let gate = tracker.timesLetThrough(over: projection.timeline.span, in: world)
        var timeline = gate.map { projection.timeline.combined(with: $0, by: min) } ?? projection.timeline
        let returning = asAnswered && opp.containsMoment ? tracker.postponedUntil : nil
        if let returning {
            let moment = Interval(from: returning, to: returning + Condition.momentLength)
            timeline = timeline.combined(with: Timeline(inside: [moment], over: timeline.span), by: max)
        }
        if asAnswered, tracker.state.turn.skipsNext {
            let coming = timeline.stretches { $0 == .yes }.filter { $0.from > now || tracker.state.firing.isArmed }
            timeline = timeline.combined(
                with: Timeline(inside: Array(coming.prefix(1)), over: timeline.span).negated, by: min)
        }
        self.timeline = timeline
        windows = timeline.stretches { $0 == .yes }.map {
            Window(span: $0, proviso: $0.from == returning ? nil : projection.proviso(at: $0.from, holds: true))
        }
    }

    /// From when on some of the week cannot be told, if that is so.
    package var unknownFrom: Instant? { timeline.stretches { $0 == .unknown }.first?.from }

    /// When the window that is open now is known to close.
    package var closesAt: Instant? {
        guard let window = windows.first?.span, window.from == timeline.span.from else { return nil }
        return timeline.verdict(at: window.to).truth == .no ? window.to : nil
    }

    /// Whether the window has no edge in sight, so that it all rests on the proviso.
    package func isEndless(_ window: Window) -> Bool { window.span == timeline.span }
}

extension Projection {
    /// What is left of the condition when all that is foreseen at `time` is put in.
    fileprivate func proviso(at time: Instant, holds: Bool) -> Condition? {
        func joined(_ all: [Condition], by join: ([Condition]) -> Condition) -> Condition? {
            all.count > 1 ? join(all) : all.first
        }
        switch condition {
        case .leaf(let leaf):
            if isForeseen { return nil }
            // A timetable that has not been read is taken to be true throughout, and so is left as a proviso.
            let hasTimetable = leaf.inputs.contains { if case .timetable = $0 { true } else { false } }
            if hasTimetable, timeline.stretches(where: { $0 == .yes }) != [timeline.span] { return nil }
            return holds ? condition : .not(condition)
        case .not:
            return parts[0].proviso(at: time, holds: !holds)
        case .forTheLast, .ahead:
            return parts[0].proviso(at: time, holds: holds)
        case .all where holds, .any where !holds:
            return joined(parts.compactMap { $0.proviso(at: time, holds: holds) }, by: Condition.all)
        case .all, .any:
            let ways = parts.filter { $0.timeline.verdict(at: time).truth == Truth(holds) }.map {
                $0.proviso(at: time, holds: holds)
            }
            return ways.contains(nil) ? nil : joined(ways.compactMap { $0 }, by: Condition.any)
        }
    }
}

extension Engine {
    /// Nil for an Opp that cannot alert, and before the first line.
    package func comingWindows(of tracker: Tracker, over length: Span = ComingWindows.week) -> ComingWindows? {
        guard let now, tracker.isLive else { return nil }
        return ComingWindows(of: tracker, at: now, over: length, asAnswered: true, in: world)
    }

    /// The attribution of the forecast for where the user is.
    package var forecastCredit: String? {
        now.flatMap(world.forecast) == nil ? nil : world.forecastCredit
    }

    /// The attributions of the predictions that these Opps go by.
    package func credit(for opps: [Opp]) -> String? {
        now.flatMap { world.credit(for: opps.flatMap(\.conditions), at: $0) }
    }
}
