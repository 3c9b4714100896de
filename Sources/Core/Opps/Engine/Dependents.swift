import Bus

/// Knows which Opps a change can affect, so that a reading costs no others.
struct Dependents: Sendable {
    /// The inputs that change with no reading of one topic.
    enum Change: Int, CaseIterable {
        case calendars, sun, pomodoro, trips
        /// Anything that the plan as a whole goes by. It reaches the Opps that take time.
        case plan
    }

    private var indexes: [String: ThresholdIndex] = [:]
    private var byChange = Change.allCases.map { _ in [Int]() }
    /// Most Opps about places go by their fences, and need not hear of every fix.
    private var usesEveryFix = false

    /// The Opps that take time, by each topic whose predictions they are planned over.
    private(set) var plannedByTopic: [String: [Int]] = [:]
    private(set) var byFence: [[Int]] = []
    /// When the first reading that an Opp uses goes stale.
    private(set) var expiry = Instant.never

    init(_ trackers: [Tracker] = [], fenceCount: Int = 0, places: Places = []) {
        byFence = Array(repeating: [], count: fenceCount)
        for (index, tracker) in trackers.enumerated() {
            for fence in tracker.fences { byFence[fence].append(index) }
            if tracker.opp.waits { add(index, to: .pomodoro) }
            if tracker.opp.options.length != nil {
                add(index, to: .plan)
                for topic in tracker.opp.predictedTopics { plannedByTopic[topic, default: []].append(index) }
            }
            for part in tracker.opp.condition.flattened { add(index, for: part, among: places) }
        }
        for topic in Array(indexes.keys) { indexes[topic]?.sort() }
        usesEveryFix = indexes[Topic.location] != nil
    }

    subscript(change: Change) -> [Int] { byChange[change.rawValue] }

    var topics: [String] { Array(indexes.keys) }

    func uses(_ topic: String) -> Bool { topic == Topic.location ? usesEveryFix : indexes[topic] != nil }

    /// Takes in a topic's present reading, and adds the Opps for which that may be news.
    mutating func update(_ topic: String, in world: World, at now: Instant, adding stale: inout StaleSet) {
        guard let position = indexes.index(forKey: topic) else { return }
        let before = indexes.values[position].staleAt
        let reading = world.reading(topic, freshAt: now)
        indexes.values[position].update(to: reading, in: world, at: now, adding: &stale)
        if before == expiry, before != .never {
            expiry = indexes.values.lazy.map(\.staleAt).min() ?? .never
        } else {
            expiry = min(expiry, reading?.staleAt ?? .never)
        }
    }

    mutating func expire(in world: World, at now: Instant, adding stale: inout StaleSet) {
        for topic in indexes.filter({ $0.value.staleAt <= now }).keys {
            update(topic, in: world, at: now, adding: &stale)
        }
    }

    private mutating func add(_ index: Int, for part: Condition, among places: Places) {
        for site in part.usesForecast ? part.weatherSites : [] {
            add(index, toEveryReadingOf: site.forecastTopic)
            if case .ahead = part { add(index, toEveryReadingOf: site.weatherTopic) }
        }
        // What a reading foresees can change while its present values stay.
        if case .ahead = part {
            for case .reading(let topic) in part.inputs { add(index, toEveryReadingOf: topic) }
        }
        guard let leaf = part.leaf else { return }
        for input in leaf.inputs(among: places) {
            switch input {
            case .weather(let site): indexes[site.weatherTopic, default: ThresholdIndex()].add(index, for: leaf)
            case .forecast(let site, _): add(index, toEveryReadingOf: site.forecastTopic)
            case .reading(let topic): indexes[topic, default: ThresholdIndex()].add(index, for: leaf)
            case .timetable(let topic): add(index, toEveryReadingOf: topic)
            case .position: add(index, toEveryReadingOf: Topic.location)
            case .trips:
                add(index, to: .trips)
                for topic in [Topic.location, Topic.routing] { add(index, toEveryReadingOf: topic) }
            case .calendars, .holidays: add(index, to: .calendars)
            case .sun: add(index, to: .sun)
            case .pomodoro: add(index, to: .pomodoro)
            // These reach an Opp by its wake time, its fences, or the command that changes them.
            case .clock, .fence, .openingHours, .answers: break
            }
        }
    }

    private mutating func add(_ index: Int, to change: Change) { byChange[change.rawValue].append(index) }

    private mutating func add(_ index: Int, toEveryReadingOf topic: String) {
        indexes[topic, default: ThresholdIndex()].addToEveryReading(index)
    }
}
