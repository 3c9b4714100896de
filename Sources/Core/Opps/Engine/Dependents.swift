import Bus

/// Something that a condition's value depends on, other than time and fences.
enum Input: Hashable {
    case topic(String)
    case calendars
    case sun
    case pomodoro
}

extension Condition {
    /// The topics, or the starts of topics, that this part reads, besides those that its own parts do.
    package var topics: [String] {
        switch self {
        case .forTheLast, .ahead: usesWeather ? [Topic.forecast] : []
        case .calendar: [Topic.calendarPrefix]
        case .place: [Topic.location]
        case .nearby(let test): [Topic.location, test.topic]
        default: if case .topic(let topic) = input { [topic] } else { input == .sun ? [Topic.location] : [] }
        }
    }

    /// What a single test depends on, its fence apart.
    var input: Input? {
        switch self {
        case .clock(let test): test.needsSun ? .sun : nil
        case .weather: .topic(Topic.weather)
        case .calendar: .calendars
        case .field(let test): .topic(test.topic)
        case .nearby(let test): .topic(test.topic)
        case .open: .sun
        case .focusing, .onBreak: .pomodoro
        case .place, .done, .not, .all, .any, .forTheLast, .ahead: nil
        }
    }
}

/// Knows which Opps a change can affect, so that a reading costs no others.
struct Dependents: Sendable {
    private var indexes: [String: ThresholdIndex] = [:]
    private var byInput: [Input: [Int]] = [:]

    private(set) var byFence: [[Int]] = []
    /// When the first reading that an Opp uses goes stale.
    private(set) var expiry = Instant.never

    init(_ trackers: [Tracker] = [], fenceCount: Int = 0) {
        byFence = Array(repeating: [], count: fenceCount)
        for (index, tracker) in trackers.enumerated() {
            for fence in tracker.fences { byFence[fence].append(index) }
            if tracker.opp.waits { byInput[.pomodoro, default: []].append(index) }
            for part in tracker.opp.condition.flattened { add(index, for: part) }
        }
        for topic in Array(indexes.keys) { indexes[topic]?.sort() }

    }

    subscript(input: Input) -> [Int] { byInput[input] ?? [] }

    var topics: [String] { Array(indexes.keys) }

    func uses(_ topic: String) -> Bool { indexes[topic] != nil }

    /// Takes in a topic's present reading, and adds the Opps for which that may be news.
    mutating func update(_ topic: String, in world: World, at now: Instant, adding stale: inout StaleSet) {
        guard let position = indexes.index(forKey: topic) else { return }
        let before = indexes.values[position].staleAt
        let reading = world.reading(topic, freshAt: now)
        indexes.values[position].update(to: reading, adding: &stale)
        expiry =
            before == expiry
            ? indexes.values.lazy.map(\.staleAt).min() ?? .never : min(expiry, reading?.staleAt ?? .never)
    }

    mutating func expire(in world: World, at now: Instant, adding stale: inout StaleSet) {
        for topic in indexes.filter({ $0.value.staleAt <= now }).keys {
            update(topic, in: world, at: now, adding: &stale)
        }
    }

    private mutating func add(_ index: Int, for part: Condition) {
        switch (part, part.input) {
        case (.forTheLast(let inner, _), _) where inner.usesWeather:
            indexes[Topic.forecast, default: ThresholdIndex()].add(index, for: nil)
        case (.ahead(let inner, _, _), _) where inner.usesWeather:
            for topic in [Topic.forecast, Topic.weather] {
                indexes[topic, default: ThresholdIndex()].add(index, for: nil)
            }
        case (.nearby, _):
            for topic in part.topics { indexes[topic, default: ThresholdIndex()].add(index, for: nil) }
        case (.field(let test), _) where test.isTimed:
            indexes[test.topic, default: ThresholdIndex()].add(index, for: nil)
        case (_, .topic(let topic)): indexes[topic, default: ThresholdIndex()].add(index, for: part)
        case (_, let input?): byInput[input, default: []].append(index)
        case (_, nil): break
        }
    }
}
