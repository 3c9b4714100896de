import Bus
import Notation
import TestSupport
import Zones

@testable import Opps

/// Some weeks of a shift worker's life, played into the engine. The shifts follow a round of eight days, so no weekday is
/// like the last. Each thing has an hour that the person likes best, and their will falls off smoothly from it.
struct ShiftLife {
    struct Wish {
        let name: String
        let rule: String
        let minutes: Int
        /// How often it is wanted in the whole life.
        let wanted: Int
        var needsDry: Bool { rule.contains("dry") }
        var needsHome: Bool { rule.contains("near home") }
    }

    struct Suggestion {
        let wish: Wish
        let alert: Alert
        let at: Instant
        var answer: (action: Answer.Action, at: Instant)?
    }

    static let step = Span.minutes(10)

    let seed: Int
    var days = 21
    /// Out of a hundred.
    var wetHours = 10
    var ignored = 0
    var hasCalendar = false
    var isLearning = true
    let start: Instant
    let zone: Zone

    init(seed: Int) throws {
        self.seed = seed
        zone = try Zone(named: "Europe/Stockholm").trimmed(before: instant("2027-01-01T00:00:00Z"))
        // The clocks change in its second week.
        start = zone.start(of: Day(year: 2027, month: 3, day: 15))
    }

    var wishes: [Wish] {
        let weeks = days / 7
        let tasks = (1...weeks).map { week in
            let when = week % 2 == 0 ? "dry and daylight" : "near home"
            let deadline = zone.day(of: start).advanced(by: 7 * week - 2)
            return Wish(
                name: "Task \(week)", rule: "\(when); by \(deadline); from \(deadline.advanced(by: -5))", minutes: 70,
                wanted: 1)
        }
        return [
            Wish(name: "Cycle", rule: "dry and daylight; twice a week; priority high", minutes: 50, wanted: 2 * weeks),
            Wish(name: "Piano", rule: "near home; 3 times a week", minutes: 25, wanted: 3 * weeks),
            Wish(name: "Stretch", rule: "anytime", minutes: 5, wanted: days),
            Wish(name: "Laundry", rule: "near home; again 5 days after done", minutes: 40, wanted: days / 5),
        ] + tasks
    }

    private func dice(_ what: String, _ number: Int) -> SeededRandom {
        SeededRandom(seed: what.utf8.reduce(seed &* 7919 &+ number &* 104_729) { $0 &* 31 &+ Int($1) } & 0xffff_ffff)
    }

    private func hour(of time: Instant) -> Int { (time - start).seconds / 3600 }

    /// Rain comes in spells of three hours.
    func isWet(at time: Instant) -> Bool {
        var dice = dice("rain", hour(of: time) / 3)
        return dice.number(0...99) < wetHours
    }

    private func shift(on day: Int) -> Interval? {
        guard let from = [6, 6, 13, 13, nil, nil, nil, nil][(day + seed) % 8] else { return nil }
        let clock = zone.day(of: start).advanced(by: day).startSeconds + from * 3600
        return Interval(from: zone.instant(reading: clock), to: zone.instant(reading: clock + 9 * 3600))
    }

    func isAtWork(at time: Instant) -> Bool {
        shift(on: zone.day(of: start).distance(to: zone.day(of: time)))?.contains(time) ?? false
    }

    var shifts: [Interval] { (0..<days + 14).compactMap(shift) }

    /// The next three hours are forecast rightly. Further on, more and more spells are wrong.
    private func forecast(at now: Instant) -> JSONObject {
        let periods = (0..<96).map { lead in
            let from = now + .hours(lead)
            var dice = dice("error \(hour(of: now) / 12)", hour(of: from) / 3)
            let saysWet = isWet(at: from) != (lead > 8 && dice.number(0...99) < lead / 4)
            let weather = JSONObject([
                "precipitation": saysWet ? "rain" : "none",
                "precipitation_chance_pct": saysWet ? 90 - lead / 4 : lead / 4,
            ])
            return Interval(from: from, to: from + .hours(1)).data + weather
        }
        return JSONObject(["periods": periods])
    }

    private func readings(at now: Instant) -> [(String, JSONObject)] {
        guard (now - start).seconds % 3600 == 0 else { return [] }
        var lines: [(String, JSONObject)] = [
            ("location", JSONObject(["lat": isAtWork(at: now) ? 59.4 : 59.33, "lon": 18.07, "accuracy_m": 10])),
            ("weather", JSONObject(["precipitation": isWet(at: now) ? "rain" : "none"])),
        ]
        if hour(of: now) % 6 == 0 { lines.append(("forecast", forecast(at: now))) }
        if hasCalendar, hour(of: now) % 24 == 0 {
            let events = shifts.map { JSONObject(["title": "Shift", "start": $0.from, "end": $0.to]) }
            lines.append(
                ("calendar/rota", Interval(from: start, to: now + .days(14)).data + JSONObject(["events": events])))
        }
        return lines
    }

    func likedHour(of wish: Wish) -> Int {
        var dice = dice(wish.name.hasPrefix("Task") ? "Task" : wish.name, 0)
        return dice.number(9...(wish.needsDry ? 16 : 20))
    }

    private func answer(to wish: Wish, at now: Instant) -> Answer.Action? {
        var dice = dice(wish.name, now.seconds)
        guard dice.number(0...99) >= ignored, wish.minutes <= 5 || !isAtWork(at: now) else { return nil }
        let away = abs(zone.clock(at: now) % 86400 - likedHour(of: wish) * 3600) / 3600
        guard dice.number(0...99) >= max(15, 90 - 13 * away) else { return .accept }
        return dice.pick(.nextTime, .nextTime, .dismiss, .snooze, nil)
    }

    /// `watch` sees the engine after each step.
    func live(restarting: Bool = false, watch: (Engine, Instant) throws -> Void = { _, _ in }) throws
        -> (suggestions: [Suggestion], alerts: [(Alert, Instant)], engine: Engine)
    {
        var settings = EngineSettings(zone: zone)
        settings.routine.wakingHours = DailyHours(start: .hours(7), end: .hours(22))
        settings.planning.isLearning = isLearning
        let wishes = wishes
        let text = wishes.map { "\($0.name): \($0.rule); takes \($0.minutes)min\n" }.joined()
        var engine = try Engine(
            settings: settings,
            file: OppsFile(parsing: "place home = 59.33, 18.07\nplace work = 59.4, 18.07\n" + text, file: ""))
        var suggestions: [Suggestion] = []
        var alerts: [(Alert, Instant)] = []
        var seen = 0
        for second in stride(from: 0, to: days * 86400, by: Self.step.seconds) {
            let now = start + .seconds(second)
            func take(_ effects: [Effect]) {
                for case .alert(let alert, let time) in effects {
                    alerts.append((alert, time))
                    guard alert.kind == "opp", let wish = wishes.first(where: { $0.name == alert.opp }) else {
                        continue
                    }
                    suggestions.append(Suggestion(wish: wish, alert: alert, at: time))
                }
            }
            func send(_ topic: String, _ data: JSONObject) throws {
                take(try Message(Line(at: Timestamp(now), topic: topic, data: data)).map { engine.handle($0) } ?? [])
            }
            take(engine.advance(to: now))
            for (topic, data) in readings(at: now) { try send(topic, data) }
            while seen < suggestions.count {
                defer { seen += 1 }
                guard let action = answer(to: suggestions[seen].wish, at: suggestions[seen].at) else { continue }
                suggestions[seen].answer = (action, now)
                try send(
                    Topic.answer,
                    Answer(target: .alert(id: suggestions[seen].alert.id), action: action, snooze: .hours(1)).data)
            }
            if restarting, second % 3000 == 0 {
                engine = try Engine(Snapshot(json: JSON(parsing: engine.snapshot.json.description)))
            }
            try watch(engine, now)
        }
        return (suggestions, alerts, engine)
    }

    /// The share of what was wanted that was done, and the alerts of every kind for each thing done.
    func score() throws -> (done: Double, alertsEach: Double, suggestions: [Suggestion]) {
        let (suggestions, alerts, _) = try live()
        let done = wishes.map { wish in
            min(wish.wanted, suggestions.count { $0.wish.name == wish.name && $0.answer?.action == .accept })
        }.reduce(0, +)
        return (
            Double(done) / Double(wishes.map(\.wanted).reduce(0, +)), Double(alerts.count) / Double(done), suggestions
        )
    }
}
