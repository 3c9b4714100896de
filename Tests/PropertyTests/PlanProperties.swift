import Bus
import TestSupport
import Testing

@testable import Opps

/// What the plan promises, held against lives that it was not tuned on.
struct PlanProperties {
    private func life(seed: Int) throws -> ShiftLife {
        var life = try ShiftLife(seed: seed)
        life.days = 14
        life.hasCalendar = seed % 2 == 0
        life.wetHours = seed % 3 == 0 ? 55 : 10
        life.ignored = seed % 4 == 1 ? 75 : 0
        return life
    }

    @Test(arguments: 0..<4)
    func aSuggestionIsTrueComesAloneAndIsSteady(seed: Int) throws {
        let life = try life(seed: seed)
        var near: [(name: String, start: Instant)] = []
        var moved: [(name: String, start: Instant, at: Instant)] = []
        let (suggestions, _, _) = try life.live { engine, now in
            let slots = engine.slots.map { (name: $0.name, start: $0.span.from) }
            for old in near where old.start > now && !slots.contains(where: { $0 == old }) {
                moved.append((old.name, old.start, now))
            }
            near = slots.filter { $0.start <= now + .hours(2) }
        }
        #expect(suggestions.count > 25)
        for suggestion in suggestions { try expectTrue(suggestion, in: life) }
        for (earlier, later) in zip(suggestions, suggestions.dropFirst()) {
            let isAnswered = earlier.answer.map { $0.at <= later.at } ?? false
            #expect(later.at - earlier.at >= .minutes(isAnswered ? 10 : 30))
            if let (action, at) = earlier.answer, action == .accept {
                #expect(later.at >= at + .minutes(earlier.wish.minutes))
            }
        }
        for day in Dictionary(grouping: suggestions, by: { life.zone.day(of: $0.at) }).values {
            let unasked = day.filter { !$0.wish.name.hasPrefix("Task") && !$0.alert.body.contains("You said later") }
            #expect(unasked.count <= 6)
            #expect(Dictionary(grouping: unasked, by: \.wish.name).values.allSatisfy { $0.count <= 2 })
        }
        // Here the next hours are forecast rightly and the rota is known, so only the user's own answers can be in the way.
        for slot in moved {
            let isHeldUp = suggestions.contains { other in
                guard let (action, at) = other.answer, at == slot.at else { return false }
                return other.wish.name == slot.name
                    || (action == .accept && slot.start < at + .minutes(other.wish.minutes))
                    || slot.start < other.at + .minutes(30)
            }
            #expect(isHeldUp, "\(slot)")
        }
    }

    private func expectTrue(_ suggestion: ShiftLife.Suggestion, in life: ShiftLife) throws {
        let span = Interval(from: suggestion.at, to: suggestion.at + .minutes(suggestion.wish.minutes))
        // At the very second of a change, the engine has not had the new reading.
        let justBefore = span.from - .seconds(1)
        #expect(suggestion.alert.length == span.to - span.from)
        #expect((7 * 3600..<22 * 3600).contains(life.zone.clock(at: span.from) % 86400))
        if suggestion.wish.needsDry { #expect(!life.isWet(at: span.from) && !life.isWet(at: span.to - .seconds(1))) }
        if suggestion.wish.needsHome { #expect(!life.isAtWork(at: span.from) || !life.isAtWork(at: justBefore)) }
        if life.hasCalendar { #expect(!life.shifts.contains { $0.from < span.to && span.from < $0.to }) }
    }

    @Test(arguments: 4..<6)
    func aRestartChangesNothing(seed: Int) throws {
        var life = try life(seed: seed)
        life.days = 7
        let steady = try life.live().alerts
        let restarted = try life.live(restarting: true).alerts
        #expect(steady.count > 15)
        #expect(steady.map { "\($0.0.json) \($0.1)" } == restarted.map { "\($0.0.json) \($0.1)" })
    }

    @Test(arguments: 0..<12)
    func whenNotAllFitDeadlinesComeFirstAndThenPriority(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let room = random.number(1...4)
        let ranked = [
            "by 2027-03-01; priority low", "once a week; priority high", "once a week", "once a week; priority low",
        ]
        let lines = ranked.enumerated().map {
            "O\($0): on 2027-03-01 and between 12:00 and \(12 + room):00; takes 50min; \($1)\n"
        }
        var engine = try Engine(
            settings: EngineSettings(zone: .utc),
            file: OppsFile(parsing: lines.shuffled(using: &random).joined(), file: ""))
        _ = try engine.advance(to: instant("2027-03-01T06:00:00Z"))
        #expect(engine.slots.map(\.name).sorted() == (0..<room).map { "O\($0)" })
        #expect(engine.unfitThings.map(\.name).sorted() == (room..<4).map { "O\($0)" })
    }

    @Test func learningSavesAlertsInOtherLivesToo() throws {
        var costs: [Bool: Double] = [:]
        for isLearning in [true, false] {
            let scores = try (10..<12).map { seed in
                var life = try ShiftLife(seed: seed)
                life.days = 28
                life.hasCalendar = seed % 2 == 0
                life.isLearning = isLearning
                return try life.score()
            }
            costs[isLearning] = scores.map(\.alertsEach).reduce(0, +) / 2
            let done = scores.map(\.done).reduce(0, +) / 2
            print("shift work, learning \(isLearning): \(done) done, \(costs[isLearning] ?? 0) alerts each")
            if isLearning { #expect(done > 0.85) }
        }
        #expect(try #require(costs[true]) < #require(costs[false]))
    }

    @Test func inAWetMonthWhatNeedsDryWeatherStillGetsDone() throws {
        var life = try ShiftLife(seed: 20)
        life.days = 28
        life.wetHours = 55
        life.hasCalendar = true
        let score = try life.score()
        print("a wet month: \(score.done) done, \(score.alertsEach) alerts each")
        #expect(score.suggestions.count { $0.wish.name == "Cycle" && $0.answer?.action == .accept } >= 5)
    }

    @Test func oneWhoIgnoresEverythingIsAskedLessAndLessButHearsOfEachDeadline() throws {
        var life = try ShiftLife(seed: 21)
        life.days = 28
        life.ignored = 100
        let (suggestions, alerts, _) = try life.live()
        let weekly = (0..<4).map { week in suggestions.count { ($0.at - life.start).seconds / (7 * 86400) == week } }
        print("all ignored: \(weekly) suggestions a week")
        #expect(weekly[3] < weekly[0])
        #expect(weekly[3] > 0)
        #expect(alerts.filter { $0.0.kind == "due" }.flatMap { $0.0.opps ?? [] } == (1...4).map { "Task \($0)" })
    }
}
