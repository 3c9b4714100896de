import Bus
import Opps
import Sensing
import TestSupport
import Testing

/// A week of weather and errands, and sensors that either obey demand or are always on.
private struct Week {
    static let opps = """
        place home = 48.4284, 0 radius 150m
        place office = 48.4634, 0 radius 150m
        place shop = 48.44, 0.03 radius 200m
        Run: dry and temperature above 5 and near home and between 07:00 and sunset and free for 45min; at most every 20h
        Market: on sat and between 09:00 and 12:00 and dry
        Umbrella: on weekdays and at 07:30 and raining within the next 10h
        Mow: on weekends and between 10:00 and 18:00 and not raining for the last 3h
        Milk: after 16:00 and arriving at shop
        Badge: on weekdays and before 12:00 and near office for the last 30min
        Standup: event begins in 10min and near office
        """
    /// What the receiver takes to wake and give a fix.
    static let warmUp = 15

    let start: Instant
    private let periods: [JSONObject]
    private let agenda: JSONObject
    private var stops: [(leaves: Int, arrives: Int, from: SIMD2<Double>, to: SIMD2<Double>)] = []

    init(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        start = try instant("2027-03-01T00:00:00Z")
        periods = random.forecast(from: start, hours: 24 * 9)
        agenda = random.agenda(from: start, days: 9)
        // No way leads through a fence: a passage shorter than the sampling interval can be missed.
        let (home, office) = (SIMD2(48.4284, 0), SIMD2(48.4634, 0))
        var (time, here) = (0, home)
        while time < 8 * 86400 {
            time += here == home && time % 86400 > 17 * 3600 ? 13 * 3600 : random.number(1200...4 * 3600)
            let there =
                time % 86400 > 17 * 3600 ? home : random.pick(home, office, office, [48.44, 0.03], [48.45, -0.6])
            let way = (there - here) * [111_195, 73_800]
            let length = Int((way * way).sum().squareRoot() / random.pick(5.0, 15, 25))
            stops.append((time, time + length, here, there))
            (time, here) = (time + length, there)
        }
    }

    private func fix(at second: Int) -> JSONObject {
        let trip = stops.last { $0.leaves <= second }
        let point = trip.map {
            $0.from + ($0.to - $0.from) * min(1, Double(second - $0.leaves) / Double(max(1, $0.arrives - $0.leaves)))
        }
        return JSONObject(["lat": point?.x ?? 48.4284, "lon": point?.y ?? 0, "accuracy_m": 8])
    }

    func live(_ opps: String = opps, obeying: Bool) throws -> (
        alerts: [String: [Instant]], fetches: Int, gpsSeconds: Int
    ) {
        var engine = try Engine(settings: EngineSettings(zone: .utc), file: OppsFile(parsing: opps, file: ""))
        if obeying { engine.planDemand() }
        let clock = ManualClock()
        var due: Set<String> = []
        var pollers: [String: Poller] = [:]
        for sensor in Topic.coreSensors {
            pollers[sensor] = Poller(on: clock, pace: Poller.Pace(longestInterval: .hours(6))) { due.insert(sensor) }
            pollers[sensor]?.restart()
        }
        var alerts: [String: [Instant]] = [:]
        var fetches = 0
        var gpsSeconds = 0
        for second in stride(from: 0, to: 7 * 86400, by: 10) {
            let now = start + .seconds(second)
            func take(_ effects: [Effect]) {
                for case .alert(let alert, let time) in effects { alerts[alert.title, default: []].append(time) }
                for case .demand(let demand, let sensor, _) in effects {
                    pollers[sensor]?.need = SensorDemand(demand?.data)
                }
                clock.advance()
            }
            func publish(_ topic: String, _ data: JSONObject) throws {
                take(try Message(Line(at: Timestamp(now), topic: topic, data: data)).map { engine.handle($0) } ?? [])
            }
            func isDue(_ sensor: String, usually seconds: Int) -> Bool {
                guard due.remove(sensor) != nil else { return false }
                pollers[sensor]?.finish(.succeeded(nextIn: .seconds(seconds)))
                return true
            }
            take(engine.advance(to: now))
            let need = pollers["location"]?.need
            let staysOn = need == .untold || (need?.demand?.every ?? .longest) <= Demand.continuous
            if isDue("location", usually: 10) || staysOn {
                gpsSeconds += staysOn ? 10 : Self.warmUp
                try publish("location", fix(at: second))
            }
            if isDue("calendar", usually: 900), second % 3600 < 900 || engine.reading("calendar/a") == nil {
                try publish("calendar/a", agenda)
            }
            if isDue("weather", usually: 600) {
                fetches += 1
                try publish("weather", periods[second / 3600])
                try publish("forecast", JSONObject(["periods": Array(periods[(second / 3600)...].prefix(12))]))
            }
            clock.advance(by: .seconds(10))
        }
        return (alerts, fetches, gpsSeconds)
    }
}

struct DemandProperties {
    @Test func sensorsThatObeyGiveTheSameAlerts() throws {
        var count = 0
        var fetches = [0, 0]
        var gps = [0, 0]
        for seed in 0..<8 {
            let week = try Week(seed: seed)
            let runs = try [false, true].map { try week.live(obeying: $0) }
            for name in Set(runs.flatMap(\.alerts.keys)) {
                let (always, obeying) = (runs[0].alerts[name] ?? [], runs[1].alerts[name] ?? [])
                let interval = ["Milk", "Badge", "Standup"].contains(name) ? 300 : 600
                #expect(
                    always.count == obeying.count
                        && zip(always, obeying).allSatisfy { abs(($0 - $1).seconds) <= interval },
                    "seed \(seed), \(name): \(always) \(obeying)")
                count += always.count
            }
            for index in 0...1 {
                fetches[index] += runs[index].fetches
                gps[index] += runs[index].gpsSeconds
            }
        }
        #expect(count > 100)
        #expect(100 * fetches[1] <= 40 * fetches[0])
        #expect(100 * gps[1] <= 10 * gps[0])
        print(
            "demand, 8 weeks, \(count) alerts: \(100 - 100 * fetches[1] / fetches[0])% of fetches and \(100 - 100 * gps[1] / gps[0])% of GPS time saved"
        )
    }

    @Test func aSaturdayMorningCostsFewFetches() throws {
        let week = try Week(seed: 0)
        let counts = try [false, true].map {
            try week.live("A: on sat and between 09:00 and 12:00 and dry", obeying: $0).fetches
        }
        #expect(counts[0] == 1008 && counts[1] <= 40)
        print("demand, on sat and between 09:00 and 12:00 and dry: \(counts[1]) fetches a week, against \(counts[0])")
    }
}
