import Bus
import Pomodoro

/// Merges the needs of all Opps into one demand for each sensor.
struct DemandPlanner: Sendable {
    /// The part of an Opp's state that its needs were worked out from.
    private struct Premise: Equatable {
        let isLive: Bool
        let restsUntil: Instant?
        let lastAccepted: Instant?
        let lingersUntil: Instant?
        let showsSuggestion: Bool

        init(_ tracker: Tracker, at now: Instant, in world: World) {
            lingersUntil = tracker.state.memory.lingersUntil
            showsSuggestion = tracker.opp.isPlanned && tracker.state.alerts.isOnShow
            isLive = tracker.isLive
            restsUntil = tracker.restsUntil(at: now, in: world)
            lastAccepted = tracker.state.lastAccepted
        }
    }

    private static let calendarInterval = Span.minutes(15)
    private static let planCalendarInterval = Span.hours(1)
    private static let planWeatherInterval = Span.hours(3)
    private static let holidayInterval = Span.hours(12)
    private static let pluginInterval = Span.minutes(10)
    private static let areaInterval = Span.minutes(15)
    private static let sunInterval = Span.hours(4)
    /// One who stood still may have left since the last fix, and must not be told at 07:00 that they are at home.
    private static let lastLook = Span.seconds(40)

    private var plans: [(premise: Premise?, needs: OppNeeds)] = []
    private var outdated = StaleSet()
    private var wakes = WakeQueue()
    /// When each Opp that needs a fence is about to be judged by the clock.
    private var edges = WakeQueue()
    private var isNearEdge = false
    private var pace = LocationPace()
    /// All the Opps' needs but the fences', which depend on where the user is.
    private var merged: [String: Demand]?
    private var fences: [Int] = []
    private var nearby: [Leaf] = []
    private var trips: [TimeToLeaveCondition] = []
    private var hasMoved = false
    private var isTimerOn = false
    /// What was said last. A sensor that is not here has not been spoken of.
    private(set) var published: [String: Demand?] = [:]

    var wake: Instant { isNearEdge ? wakes.earliest : min(wakes.earliest, edges.earliest) }

    mutating func restart(count: Int) {
        plans = Array(repeating: (nil, OppNeeds()), count: count)
        outdated = StaleSet(count: count)
        wakes = WakeQueue(count: count)
        merged = nil
        edges = WakeQueue(count: count)
    }

    /// The same with one more Opp, after the others, whose needs need not be worked out again.
    func appending() -> DemandPlanner {
        var longer = self
        longer.plans.append((nil, OppNeeds()))
        longer.outdated.append()
        longer.wakes.append()
        longer.edges.append()
        longer.merged = nil
        return longer
    }

    mutating func forget(_ indices: [Int]) { outdated.add(indices) }

    mutating func reconsider(_ indices: [Int], among trackers: [Tracker], at now: Instant, in world: World) {
        for index in indices {
            if plans[index].premise != Premise(trackers[index], at: now, in: world) { outdated.add(index) }
            setEdge(of: index, among: trackers)
        }
    }

    private mutating func setEdge(of index: Int, among trackers: [Tracker]) {
        let wake = trackers[index].wakeAt
        edges.set(index, to: plans[index].needs.fences.isEmpty || wake == .never ? .never : wake - Self.lastLook)
    }

    mutating func follow(_ reading: Reading) {
        if reading.topic == Topic.location { pace.observe(reading) }
        if let sensor = Topic.name(in: reading.topic, after: Topic.statusPrefix), published[sensor] == nil,
            reading.line.data?["follows_demand"] == true
        {
            published[sensor] = Demand(every: .zero)
        }
        hasMoved = true
    }

    /// The demands that have changed.
    mutating func demands(of trackers: [Tracker], at now: Instant, in world: World) -> [Effect] {
        while let index = wakes.takeDue(at: now) { outdated.add(index) }
        for index in outdated.takeAll() {
            let (needs, until) = OppNeeds.of(trackers[index], at: now, in: world)
            if needs != plans[index].needs { merged = nil }
            plans[index] = (Premise(trackers[index], at: now, in: world), needs)
            wakes.set(index, to: until)
            setEdge(of: index, among: trackers)
        }
        if isNearEdge != (edges.earliest <= now) {
            isNearEdge = !isNearEdge
            hasMoved = true
        }
        // A start and the end of a break warn of meetings.
        if isTimerOn != (world.timer.due != nil) {
            isTimerOn = !isTimerOn
            merged = nil
        }
        guard merged == nil || hasMoved else { return [] }
        var wanted = merged ?? merge(under: world.settings)
        merged = wanted
        hasMoved = false
        if !fences.isEmpty || !nearby.isEmpty {
            let interval = pace.interval(toNotice: fences, nearby, at: now, trustingStillness: !isNearEdge, in: world)
            wanted[Topic.location] = Demand(every: min(interval, wanted[Topic.location]?.every ?? interval))
        }
        if !trips.isEmpty { wanted[Topic.routing] = routingDemand(at: now, in: world) }
        return Set(Topic.coreSensors).union(wanted.keys).union(published.keys).sorted().compactMap { sensor in
            let demand = wanted[sensor]
            return published.updateValue(demand, forKey: sensor) == .some(demand)
                ? nil : .demand(demand, sensor: sensor, at: now)
        }
    }

    /// Nil while there is no event to leave for.
    private func routingDemand(at now: Instant, in world: World) -> Demand? {
        let limit = TimeToLeaveCondition.mostAhead
        let outings = trips.flatMap { $0.outings(from: now, at: now, in: world).prefix(limit) }
        var seen: Set<String> = []
        let first = outings.filter { seen.insert($0.key).inserted }.sorted { $0.event.start < $1.event.start }.prefix(
            limit)
        guard !first.isEmpty else { return nil }
        var demand = Demand(every: Self.pluginInterval)
        demand.destinations = first.map { Destination(position: $0.position, start: $0.event.start) }
        return demand
    }

    private mutating func merge(under settings: EngineSettings) -> [String: Demand] {
        let all = plans.map(\.needs)
        let always = settings.sensesAlways
        fences = Array(Set(all.flatMap(\.fences)))
        nearby = all.flatMap { $0.nearby + $0.trips }
        trips = all.flatMap(\.trips).compactMap {
            (($0.kind as? DelayedCondition)?.moment ?? $0.kind) as? TimeToLeaveCondition
        }
        var wanted: [String: Demand] = [:]
        for (sensor, topics) in Dictionary(grouping: Set(all.flatMap(\.topics)), by: Topic.sensor) {
            wanted[sensor] = Demand(every: Self.pluginInterval, topics: topics.sorted())
        }
        var sites = Set(all.flatMap(\.weather))
        sites.formUnion((wanted[Topic.weather]?.topics ?? []).map { WeatherSite(topic: $0) ?? .here })
        if always { sites.formUnion(all.flatMap(\.sites) + [.here]) }
        let planned = Set(all.flatMap(\.forecastForPlan))
        wanted[Topic.weather] = Demand(
            weatherAt: sites.union(planned),
            every: sites.isEmpty ? max(Self.planWeatherInterval, settings.weatherInterval) : settings.weatherInterval,
            past: all.map(\.pastWeather).max() ?? .zero)
        if always || isTimerOn || all.contains(where: \.calendar) {
            wanted[Topic.calendarSensor] = Demand(every: Self.calendarInterval)
        } else if all.contains(where: \.calendarForPlan) {
            wanted[Topic.calendarSensor] = Demand(every: Self.planCalendarInterval)
        } else if !settings.calendars.isEmpty, all.contains(where: \.holidays) {
            wanted[Topic.calendarSensor] = Demand(every: Self.holidayInterval)
        }
        wanted[Topic.calendarSensor]?.wantsPositions = !trips.isEmpty
        if always || wanted[Topic.location] != nil {
            wanted[Topic.location] = Demand(every: LocationPace.shortest)
        } else if !settings.isWeatherPinned, all.contains(where: \.area) || sites.contains(.here) {
            wanted[Topic.location] = Demand(every: Self.areaInterval)
        } else if all.contains(where: \.sun) || (!settings.isWeatherPinned && planned.contains(.here)) {
            wanted[Topic.location] = Demand(every: Self.sunInterval)
        }

        return wanted
    }
}

extension Engine {
    /// From here on its effects include demand, starting with all of it. `earlier` names sensors that a last run
    /// may have left a demand for.
    package mutating func planDemand(replacing earlier: [String] = []) {
        demand = DemandPlanner(owing: earlier)
        if let location = world.location { demand?.follow(location) }
        markAllStale()
    }
}

extension DemandPlanner {
    fileprivate init(owing sensors: [String]) {
        self.init()
        for sensor in sensors { published[sensor] = Demand(every: .zero) }
    }
}
