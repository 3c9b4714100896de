import Bus
import Opps
import Store
import TestSupport
import Testing

struct ForesightProperties {
    /// The weather is as forecast, and the forecast reaches well past the week.
    @Test(arguments: 0..<12) func oppsFireAtTheStartsOfTheirWindows(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        // The weather changes at no time that a WHEN names, since that time would be judged once with the weather before it.
        let start = try instant("2027-03-01T00:07:00Z")
        let text = random.opps(25) { random in
            while true {
                let when = random.when()
                let places = try? OppsFile(parsing: SeededRandom.places, file: "").places
                guard let opp = try? Opp(name: "x", rule: when, places: places ?? []) else { return when }
                // Two sites' readings are two lines, and a WHEN that has both is judged between them, which no forecast shows.
                let isMixed = opp.condition.inputs.contains(.weather(.here)) && when.contains("at park")
                if !opp.containsMoment, !isMixed, opp.condition.inputs.allSatisfy(\.isForeseen) { return when }
            }
        }
        var file = try OppsFile(parsing: text, file: "")
        for index in file.opps.indices {
            file.opps[index].options = try Opp(
                name: "x", rule: "dry; at most every \(random.pick("0s", "2h"))", places: []
            ).options
        }
        let periods = random.forecast(from: start, hours: 24 * 12)
        func lines(at hour: Int) throws -> [Message] {
            let forecast = JSONObject(["periods": Array(periods[max(0, hour - 72)...])])
            let readings = ["", "-at/park"].flatMap { [("forecast" + $0, forecast), ("weather" + $0, periods[hour])] }
            return try readings.compactMap {
                try Message(Line(at: Timestamp(start + .hours(hour)), topic: $0, data: $1))
            }
        }
        // The Opps are added once the first readings are there, so that they start from what `next` saw.
        var engine = Engine(settings: EngineSettings(zone: .utc))
        // The same goes for the ends of events.
        let agenda = try Message(
            Line(at: Timestamp(start), topic: "calendar/a", data: random.agenda(from: start - .minutes(5), days: 12)))
        for message in try lines(at: 0) + [agenda].compactMap({ $0 }) { _ = engine.handle(message) }
        engine.replaceOpps(with: file)
        _ = engine.catchUp(to: start, through: [])
        let allComing = engine.trackers.compactMap { engine.comingWindows(of: $0) }

        var fired: [String: [Instant]] = [:]
        for hour in 0..<24 * 7 {
            // Each hour's readings come at the very second that it starts, before any Opp is judged by the last ones.
            let effects =
                try engine.catchUp(to: start + .hours(hour), through: lines(at: hour))
                + engine.advance(to: start + .hours(hour + 1) - .seconds(1))
            for case .alert(let alert, let time) in effects { fired[alert.title, default: []].append(time) }
        }
        for coming in allComing {
            var expected: [Instant] = []
            var lastEnd: Instant?
            for window in coming.windows.map(\.span) {
                let wasFalse =
                    lastEnd.map { end in
                        coming.timeline.stretches { $0 == .no }.contains { $0.from >= end && $0.to <= window.from }
                    } ?? true
                let time = max(window.from, expected.last.map { $0 + coming.opp.quietTime } ?? window.from)
                guard wasFalse, time < window.to else { continue }
                expected.append(time)
                lastEnd = window.to
            }
            #expect(fired[coming.opp.name] ?? [] == expected, "\(coming.opp.rule)")
        }
        #expect(fired.values.joined().count > 50)
    }

    @Test(arguments: 30..<36) func anExportedHistoryReplaysToTheAlertsThatFired(seed: Int) throws {
        let box = try Sandbox()
        var random = SeededRandom(seed: seed)
        let (path, start) = try (box.home + "/opportunity.db", instant("2027-03-01T00:00:00Z"))
        let load = Line(at: Timestamp(start), topic: "do/import", data: JSONObject(["text": random.opps(10)]))
        let log = [load] + random.log(400, opps: 10, from: start)
        var fired: [Line] = []
        for first in stride(from: 0, to: log.count, by: 150) {
            let ledger = try #require(
                try Ledger(at: path, settings: EngineSettings(zone: .utc), patience: .seconds(30)))
            try ledger.keepHistory(for: .days(30))
            let (last, now) = (ledger.engine.now ?? start, log[first].at?.instant ?? start)
            _ = ledger.apply { $0.catchUp(to: now, through: []) }
            ledger.noteAbsence(since: last, gap: nil)
            var effects = ledger.apply { $0.advance(to: now) }
            for line in log.dropFirst(first).prefix(150) {
                let message = try #require(try Message(line))
                let new = ledger.apply { $0.handle(message) }
                ledger.note(line, as: message, hadEffect: !new.isEmpty)
                try ledger.save(mayWait: true)
                effects += new
            }
            try ledger.save()
            fired += effects.compactMap(\.line).filter { $0.topic == Topic.alert }
        }
        #expect(try box.shell("opp history export | evaluator").lines == fired)
        #expect(fired.count > 10)
    }

    @Test func oldHistoryGoes() throws {
        let box = try Sandbox()
        let (path, start) = try (box.home + "/opportunity.db", instant("2027-03-01T00:00:00Z"))
        let ledger = try #require(try Ledger(at: path, settings: EngineSettings(zone: .utc)))
        try ledger.keepHistory(for: .days(4))
        for hour in 0...240 {
            let line = Line(at: Timestamp(start + .hours(hour)), topic: "air", data: JSONObject(["pm": hour]))
            let message = try #require(try Message(line))
            _ = ledger.apply { $0.handle(message) }
            ledger.note(line, as: message, hadEffect: false)
            try ledger.save()
        }
        #expect(try LedgerReader(at: path).historySummary()?.from == start + .days(6))
    }
}
