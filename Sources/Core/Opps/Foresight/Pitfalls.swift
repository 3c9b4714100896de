import Bus
import Text

/// Finds WHENs that cannot be what the user meant.
struct Pitfalls {
    /// The values that some tests can have together, by each test's text.
    private typealias Situation = [String: Truth]

    private static let mostSituations = 20_000
    /// In this time, weekdays and dates meet in every way that they can.
    private static let calendarCycle = Span.days(29 * 366)

    let opp: Opp
    let world: World
    let now: Instant

    var warnings: [String] {
        guard canBeTrue else {
            let tests = opp.condition.flattened
            for case .clock(.after(let start)) in tests {
                for case .clock(.before(let end)) in tests where ClockTest.wraps(from: start, to: end) {
                    return [
                        tr("It can never be true. For a stretch over midnight, write \"between \(start) and \(end)\".")
                    ]
                }
            }
            return [tr("It can never be true: its conditions rule each other out, or its dates have passed.")]
        }
        return opensAtMidnight
            ? [tr("It can alert at midnight, as the day begins. Add a time, such as \"and after 09:00\".")] : []
    }

    private func timeline(of condition: Condition, over length: Span) -> Timeline {
        var projector = Projector(world: world, now: now)
        return projector.project(condition, over: Interval(from: now, to: now + length), by: .clock).timeline
    }

    private var opensAtMidnight: Bool {
        let isAskedFor = ["midnight", "00:00", "12am"].contains { opp.when.lowercased().contains($0) }
        guard !opp.containsMoment, !isAskedFor else { return false }
        let starts = timeline(of: opp.condition, over: .days(needsSun ? 8 : 367)).stretches { $0 != .no }.map(\.from)
        let quiet = opp.waits ? world.quietHours : nil
        // Where the sun's times are not known yet, nothing can be said.
        return (!needsSun || world.sunPosition != nil)
            && starts.contains {
                $0 > now && world.zone.start(of: world.zone.day(of: $0)) == $0
                    && quiet?.verdict(at: $0, in: world).truth != .yes
            }
    }

    private var needsSun: Bool { opp.condition.flattened.contains { $0.input == .sun } }

    private var canBeTrue: Bool {
        let others = [weathers, agendas] + fields + switches
        let patterns = opp.condition.flattened.flatMap {
            if case .clock(.on(let patterns)) = $0 { patterns } else { [DayPattern]() }
        }
        var starts = patterns.compactMap { if case .dates(let first, _) = $0 { first } else { nil } }
        for case .clock(.every(_, let first)) in opp.condition.flattened { starts.append(first) }
        if starts.contains(where: { world.zone.start(of: $0) > now + .days(3653) }) { return true }
        let isRare = !starts.isEmpty || patterns.contains { if case .weekdays = $0 { false } else { true } }
        return [.days(8), isRare ? Self.calendarCycle : .days(374)].contains { length in
            let groups = [times(over: length)] + others
            guard groups.reduce(1, { min($0 * $1.count, Self.mostSituations) }) < Self.mostSituations else {
                return true
            }
            let all =
                groups.reduce([[:]]) { done, group in done.flatMap { some in group.map { some.merging($0) { $1 } } } }
                as [Situation]
            return all.contains { value(of: opp.condition, in: $0) != .no }
        }
    }

    /// Unknown stands for "it could be either".
    private func value(of condition: Condition, in situation: Situation) -> Truth {
        if let known = situation[condition.description] { return known }
        let parts = condition.children.map { value(of: $0, in: situation) }
        return switch condition {
        case .not: parts[0].negated
        case .all: parts.min() ?? .yes
        case .any: parts.max() ?? .no
        case .forTheLast: min(parts[0], .unknown)
        case .ahead(_, let extent, _): extent.join(parts[0], .unknown)
        case .clock, .weather, .calendar, .place, .field, .nearby, .open, .focusing, .onBreak, .done: .unknown
        }
    }

    private func situations<Sample>(_ samples: [Sample], _ truth: (Condition, Sample) -> Truth?) -> [Situation] {
        let tests = opp.condition.flattened.map { ($0, $0.description) }
        let all = samples.map { sample in
            Situation(tests.compactMap { test, key in truth(test, sample).map { (key, $0) } }) { $1 }
        }
        return Array(Set(all))
    }

    private func times(over length: Span) -> [Situation] {
        let tests = opp.condition.flattened.filter { part in
            let leaves = part.flattened.filter(\.children.isEmpty)
            return leaves.allSatisfy {
                if case .clock(let test) = $0 { !test.needsSun || length < Self.calendarCycle } else { false }
            }
        }
        let timelines = tests.map { timeline(of: $0, over: length) }
        var seen = Set<[Truth]>()
        var time = now
        while time < now + length {
            let verdicts = timelines.map { $0.verdict(at: time) }
            seen.insert(verdicts.map(\.truth))
            time = verdicts.map(\.until).min() ?? .never
        }
        return seen.map { Situation(zip(tests.map(\.description), $0)) { $1 } }
    }

    /// A value at, just under and just over each limit.
    private static func around(_ limits: [Double]) -> [Double] {
        Array(Set([0] + limits.flatMap { [$0.nextDown, $0, $0.nextUp] }))
    }

    private var weathers: [Situation] {
        let tests = opp.condition.flattened.compactMap { if case .weather(let test) = $0 { test } else { nil } }
        let degrees = Self.around(
            tests.compactMap { if case .temperature(_, let limit) = $0 { limit.standard } else { nil } })
        let winds = Self.around(tests.compactMap { if case .wind(_, let limit) = $0 { limit.standard } else { nil } })
            .filter { $0 >= 0 }
        guard degrees.count * winds.count < 200 else { return [[:]] }
        var samples = [Weather()]
        func vary<Value>(_ field: WritableKeyPath<Weather, Value?>, _ values: [Value]) {
            samples = samples.flatMap { sample in
                values.map {
                    var changed = sample
                    changed[keyPath: field] = $0
                    return changed
                }
            }
        }
        vary(\.sky, Weather.Sky.allCases)
        vary(\.precipitation, Weather.Precipitation.allCases)
        vary(\.daylight, [true, false])
        vary(\.celsius, degrees)
        vary(\.windMetresPerSecond, winds)
        return situations(samples) { if case .weather(let test) = $0 { test.truth(in: $1) } else { nil } }
    }

    private var agendas: [Situation] {
        situations([true, false]) { test, isBusy in
            switch test {
            case .calendar(.busy): Truth(isBusy)
            case .calendar(.free(let length)): isBusy ? .no : length == .zero ? .yes : .unknown
            default: nil
            }
        }
    }

    private var fields: [[Situation]] {
        let tests = opp.condition.flattened.compactMap {
            if case .field(let test) = $0, !test.isTimed { test } else { nil }
        }
        return Dictionary(grouping: tests, by: \.path).map { path, tests in
            var values: [JSON] = [true, false, "\n"]
            var limits: [Double] = []
            for test in tests {
                switch test.expectation {
                case .compares(_, let limit), .equals(.number(let limit)): limits.append(limit)
                case .equals(let value): values.append(value)
                case .comes, .free: break
                }
            }
            return situations(values + Self.around(limits).map(JSON.number)) { test, value in
                guard case .field(let test) = test, test.path == path else { return nil }
                return test.truth(in: JSONObject().setting(test.field, to: value))
            }.filter { $0.values.contains { $0 != .unknown } }
        }
    }

    /// Being inside one circle rules out those that lie apart from it.
    private var switches: [[Situation]] {
        func circle(_ test: Condition) -> Fence.Circle? {
            if case .place(let place) = test, !test.isMoment { place.circle(among: world.places) } else { nil }
        }
        let circles = Array(Set(opp.condition.flattened.compactMap(circle)).prefix(8))
        let choices = (0..<1 << circles.count).map { bits in
            circles.indices.filter { bits >> $0 & 1 == 1 }.map { circles[$0] }
        }
        let possible = choices.filter { inside in
            inside.allSatisfy { one in
                inside.allSatisfy {
                    one.centre.distance(to: $0.centre).metres < one.radius.metres + $0.radius.metres + 50
                }
            }
        }
        return [
            situations(possible) { test, inside in
                circle(test).flatMap { circles.contains($0) ? Truth(inside.contains($0)) : nil }
            },
            situations([Condition.focusing, .onBreak, nil]) {
                $0 == .focusing || $0 == .onBreak ? Truth($0 == $1) : nil
            },
        ]
    }
}

extension Engine {
    package func warnings(about opp: Opp) -> [String] {
        now.map { Pitfalls(opp: opp, world: world, now: $0).warnings } ?? []
    }
}
