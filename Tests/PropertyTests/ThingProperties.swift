import Bus
import Linux
import TestSupport
import Testing
import Zones

@testable import Opps

extension SeededRandom {
    fileprivate mutating func goal() -> String {
        pick(
            "until done", "by 2027-03-0\(number(2...9))\(pick("", " 02:30", " 12:00"))\(pick("", "; warn 1d before"))",
            "again \(number(1...3)) days after done", "3 times a week", "twice a day",
            "each until done\(pick("", "", "; warn 2h before"))",
            "from 2027-03-02")
    }

    fileprivate mutating func things(_ count: Int) -> String {
        Self.places
            + (0..<count).map { index in
                let more = pick(
                    "", "", "; urgent", "; repeat every 2h up to 2 times", "; up to 30min late", "; takes 20min")
                return "O\(index): \(pick("anytime", when(depth: 1), when(depth: 2))); \(goal())\(more)\n"
            }.joined()
    }

    fileprivate mutating func deed(among count: Int, at now: Instant) -> Line {
        let name = "O\(number(0...count - 1))"
        let commands: [Command] = [
            .deed(.done(on: nil), opp: name), .deed(.undo, opp: name), .deed(.skip, opp: name),
            .deed(.postpone(until: .time(now + .hours(number(1...40)))), opp: name),
            .answer(Answer(target: .opp(name: name), action: pick(.accept, .snooze, .nextTime))),
        ]
        return commands[number(0...commands.count - 1)].line(at: now)
    }
}

extension Command {
    fileprivate func line(at time: Instant) -> Line {
        var line = line
        line.at = Timestamp(time)
        return line
    }
}

extension Engine {
    fileprivate mutating func handle(_ line: Line) throws -> [Effect] { try Message(line).map { handle($0) } ?? [] }

    fileprivate func restarted() throws -> Engine {
        try Engine(Snapshot(json: JSON(parsing: snapshot.json.description)))
    }
}

struct ThingProperties {
    private let start: Instant
    private let settings: EngineSettings

    init() throws {
        start = try instant("2027-03-01T08:00:00Z")
        settings = try EngineSettings(zone: Zone(named: "America/Vancouver").trimmed(before: start - .days(60)))
    }

    private func life(seed: Int) throws -> (engine: Engine, log: [Line]) {
        var random = SeededRandom(seed: seed)
        let engine = try Engine(settings: settings, file: OppsFile(parsing: random.things(8), file: ""))
        let log = random.log(200, opps: 8, from: start).flatMap { line in
            [line] + (random.number(0...4) == 0 ? [random.deed(among: 8, at: line.at?.instant ?? start)] : [])
        }
        return (engine, log)
    }

    @Test(arguments: 0..<8)
    func aRestartAfterEveryLineChangesNothing(seed: Int) throws {
        var (steady, log) = try life(seed: seed)
        var restarted = steady
        var count = 0
        for line in log {
            let effects = try steady.handle(line)
            try #require(restarted.handle(line) == effects, "\(line)")
            restarted = try restarted.restarted()
            count += effects.count
        }
        #expect(count > 10)
    }

    @Test(arguments: 100..<115)
    func undoRestoresTheStateBefore(seed: Int) throws {
        var (engine, log) = try life(seed: seed)
        var random = SeededRandom(seed: seed)
        var count = 0
        for line in log {
            _ = try engine.handle(line)
            guard random.number(0...3) == 0, let now = engine.now else { continue }
            let name = "O\(random.number(0...7))"
            let edits: [Command.Edit] = [
                .remove(name: name), .disable(name: name), .add(name: "New", rule: "dry; " + random.goal()),
                .change(name: name, rule: "raining; " + random.goal(), newName: random.pick(nil, "Other")),
                .load(text: random.things(2), replacing: random.pick(true, false)),
            ]
            let edit = Command.edit(edits[random.number(0...edits.count - 1)]).line(at: now)
            let command = random.pick(edit, random.deed(among: 8, at: now))
            // An edit has every Opp judged again, so what is compared with has been too.
            engine.markAllStale()
            _ = engine.advance(to: now)
            var changed = engine
            changed.notesChanges = true
            let effects = try changed.handle(command)
            // An alert that the change itself set off has been shown, and no undo can take that back.
            guard !effects.contains(where: { if case .alert = $0 { true } else { false } }) else { continue }
            for case .changed(let change) in effects {
                _ = try changed.handle(Command.edit(.undo(change)).line(at: now))
                try #require(changed.trackers.map(\.opp) == engine.trackers.map(\.opp), "\(command)")
                #expect(changed.places == engine.places)
                for (after, before) in zip(changed.trackers, engine.trackers) {
                    try #require(standing(of: after) == standing(of: before), "\(command) \(before.opp.rule)")
                }
                count += 1
            }
        }
        #expect(count > 10)
    }

    /// All of an Opp's state, but for whether its alert is on the screen, what keeps ids apart, its slots, and what other devices are told.
    private func standing(of tracker: Tracker) -> JSON {
        var state = tracker.state
        state.alerts.isOnShow = false
        state.alerts.countInSecond = 0
        if !tracker.isLive {
            state.memory = Memory()
            state.turn.trueSince = nil
        }
        state.events = state.events.map(\.offShow)
        state.progress.lastAnswer = nil
        state.beforeDone = []
        // The slots are laid again round those of the other things, which the change may have moved.
        state.plan = OppPlan(misses: state.plan.misses, trials: state.plan.trials)
        if state.due.isShared { state.due.alert = nil }
        return state.json
    }

    @Test(arguments: 200..<210)
    func noOpenDeadlinePassesWithoutItsAlert(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let tasks = (0..<6).map { index in
            "O\(index): \(random.when(depth: 1)); by 2027-03-\(random.number(10...20))\(random.pick("", " 02:30", " 12:00", " 23:30"))\n"
        }
        var engine = try Engine(
            settings: settings, file: OppsFile(parsing: SeededRandom.places + tasks.joined(), file: ""))
        var now = start
        var told: Set<String> = []
        var effects = engine.advance(to: now)
        func gap(_ from: Instant, _ to: Instant) -> Line {
            Line(at: Timestamp(to), topic: Topic.gap, data: Gap(from: from, to: to).data)
        }
        while now < start + .days(23) {
            let before = now
            now = now + .minutes(random.number(1...1500))
            switch random.number(0...6) {
            case 0:
                engine = try engine.restarted()
                effects += engine.catchUp(to: now, through: [])
            case 1:
                effects += try engine.handle(gap(before, now))
            case 2:
                now = before - .minutes(random.number(1...180))
                effects += try engine.handle(gap(before, now))
            case 3:
                // The clock leaps a month ahead and is put right. What it told by then came at the wrong time.
                _ = try engine.handle(gap(before, before + .days(30)))
                now = before + .minutes(1)
                effects += try engine.handle(gap(before + .days(30), now))
            case 4:
                let deed = random.pick(Deed.skip, .postpone(until: .time(now + .days(30))))
                effects += try engine.handle(Command.deed(deed, opp: "O\(random.number(0...5))").line(at: now))
            default:
                effects += try engine.handle(Line(at: Timestamp(now), topic: "do/pomodoro/start", data: [:]))
            }
            effects += engine.advance(to: now)
            for case .alert(let alert, _) in effects where alert.kind == "due" { told.formUnion(alert.opps ?? []) }
            effects = []
            for opp in engine.trackers.map(\.opp) where (opp.goal?.deadline?.end(in: settings.zone) ?? .never) <= now {
                try #require(told.contains(opp.name), "\(opp.rule) at \(now)")
            }
        }
        #expect(told.count == 6)
    }
}
