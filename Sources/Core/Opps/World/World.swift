import Bus
import Notation
import Pomodoro
import Zones

/// Everything that conditions are held against.
struct World: Sendable {
    /// What a reading changed besides its own topic.
    struct Change {
        var fences: [Int] = []
        var movesSun = false
        var isCalendar = false
        var movesHolidays = false
    }

    /// A shorter move shifts the sun's times by less than they are accurate to.
    private static let sunStep = 500.0

    var settings: EngineSettings {
        didSet { almanac = Almanac(zone: zone, position: sunPosition, holidays: holidays) }
    }
    var places: Places = [] {
        didSet { _ = placeSun() }
    }
    var pomodoroState = PomodoroState() {
        didSet { alarmTime = timer.due ?? .never }
    }
    /// When the Pomodoro timer next rings.
    private(set) var alarmTime = Instant.never
    var stays = Stays()
    /// Where `weather(at:)` and `forecast(at:)` are for. It is another than `here` only in the copy that `seen(at:)` gives.
    var weatherSite = WeatherSite.here
    var almanac: Almanac
    private(set) var fences: [Fence] = []
    private(set) var fenceIndex = FenceIndex()
    /// The readings of `calendar/#` that have not been withdrawn, by topic.
    private(set) var calendars: [Reading] = []
    private(set) var eventIndex = EventIndex()
    /// Empty unless `followOutings` has asked for them.
    private(set) var outings: [Outing] = []
    private var followsOutings = false
    private(set) var routing: (content: Routing, staleAt: Instant)?
    /// Where a real sensor last put the user, to within `sunStep`.
    private(set) var lastPosition: Coordinate?
    /// When the location goes stale, until the fences have been told so.
    private(set) var locationExpiry = Instant.never
    /// The newest fix, fresh or not. Most lines are fixes, so it is not looked up by its topic.
    private(set) var location: Reading?
    /// The newest reading of each other topic, fresh or not.
    private var others: [String: Reading] = [:]
    private var presentWeather: (weather: Weather, until: Instant)?
    private var lastPoint: Point?
    private var mockPosition: Coordinate?

    init(settings: EngineSettings) {
        self.settings = settings
        almanac = Almanac(zone: settings.zone, position: nil)
    }

    init(settings: EngineSettings, readings: [Reading], fences: [Fence], lastPosition: Coordinate?) {
        self.init(settings: settings)
        setFences(fences)
        self.lastPosition = lastPosition
        lastPoint = lastPosition.map(Point.init)
        for reading in readings {
            if reading.topic == Topic.location { _ = storeLocation(reading) } else { _ = storeOther(reading) }
        }
        _ = placeSun()
    }

    var zone: Zone { settings.zone }
    var timer: PomodoroTimer { pomodoroState.timer }

    /// Where the sun's times are worked out for.
    var sunPosition: Coordinate? { mockPosition ?? lastPosition ?? places.named(Place.homeName)?.centre }

    /// The newest reading of each topic, fresh or not.
    var readings: [String: Reading] {
        var all = others
        all[Topic.location] = location
        return all
    }

    var topicCount: Int { others.count + (location == nil ? 0 : 1) }

    subscript(topic: String) -> Reading? { topic == Topic.location ? location : others[topic] }

    func reading(_ topic: String, freshAt now: Instant) -> Reading? {
        self[topic].flatMap { $0.isFresh(at: now) ? $0 : nil }
    }

    func weather(at now: Instant) -> Weather? {
        guard weatherSite.place == nil else {
            guard case .weather(let weather) = reading(weatherSite.weatherTopic, freshAt: now)?.content else {
                return nil
            }
            return weather
        }
        guard let presentWeather, now < presentWeather.until else { return nil }
        return presentWeather.weather
    }

    func forecast(at now: Instant) -> (periods: [Forecast.Period], fetchedAt: Instant)? {
        guard let reading = reading(weatherSite.forecastTopic, freshAt: now),
            case .forecast(let forecast) = reading.content
        else {
            return nil
        }
        return (forecast.periods, reading.time.instant)
    }

    func fix(at now: Instant) -> Fix? {
        if case .location(let fix) = location?.content, location?.isFresh(at: now) == true { fix } else { nil }
    }

    /// Nil outside the user's quiet hours.
    func endOfQuietHours(at time: Instant) -> Instant? { settings.quietHours?.end(after: time, in: zone) }

    mutating func setFences(_ new: [Fence]) {
        fences = new
        fenceIndex = FenceIndex(new)
    }

    /// Finding the events that are somewhere takes work, which is spared while no Opp has a use for them.
    mutating func followOutings(_ isWanted: Bool) {
        followsOutings = isWanted
        outings = isWanted ? findOutings() : []
    }

    mutating func follow(_ move: ClockMove) {
        // A Pomodoro or a break that began before a leap has the right times already.
        let isRight = move.leap.map { leap in timer.phaseStart.map { $0 < leap.to } ?? false } ?? false
        if !isRight { pomodoroState.rewind(by: .seconds(-move.length.seconds)) }
        for index in fences.indices { fences[index].dropCrossings(after: move.now) }
    }

    /// Takes in a reading. Nil if its topic holds a newer one.
    mutating func apply(_ reading: Reading, now: Instant) -> Change? {
        let held = self[reading.topic]?.time
        // One from the future was taken before the clock was set back.
        if let held, held > reading.time, held.instant <= now { return nil }
        guard reading.topic == Topic.location else { return storeOther(reading) }
        let (point, movesSun) = storeLocation(reading)
        var change = Change(movesSun: movesSun)
        let previous = held?.instant ?? now
        guard case .location(let fix) = reading.content, let point, now < reading.staleAt else {
            change.fences = loseFences(previous: previous)
            return change
        }
        let candidates = fix.hasLeftRegion ? fenceIndex.everyCandidate() : fenceIndex.candidates(at: point)
        for index in candidates
        where fences[index].observe(fix, from: reading.time.instant, previous: previous, now: now) {
            fenceIndex.set(index, isInside: fences[index].isInside)
            change.fences.append(index)
        }
        return change
    }

    /// Makes the fences unknown, and returns those that were not.
    mutating func expireLocation() -> [Int] { loseFences(previous: location?.time.instant ?? .never) }

    /// A withdrawal of the topic, such that the same line, sent again, does not bring it back.
    func withdrawal(of topic: String) -> Reading? {
        guard let held = self[topic], held.line.data != nil else { return nil }
        let justAfter = Timestamp(held.time.instant, nanoseconds: min(held.time.nanoseconds + 1, 999_999_999))
        return Reading(withdrawing: topic, at: justAfter)
    }

    /// A fence for a new condition starts from the present fix, so that being there already is no arrival.
    func newFence(_ circle: Fence.Circle, now: Instant) -> Fence {
        var fence = Fence(circle)
        if let fix = fix(at: now) { _ = fence.observe(fix, from: now, previous: now, now: now) }
        return fence
    }

    private mutating func loseFences(previous: Instant) -> [Int] {
        locationExpiry = .never
        fenceIndex.loseAll()
        return fences.indices.filter { fences[$0].lose(previous: previous) }
    }

    private mutating func storeOther(_ reading: Reading) -> Change {
        let topic = reading.topic
        others[topic] = reading
        if topic == Topic.weather {
            presentWeather = if case .weather(let weather) = reading.content { (weather, reading.staleAt) } else { nil }
        } else if topic.hasPrefix(Topic.calendarPrefix) {
            return storeCalendar(reading)
        } else if topic == Topic.routing {
            routing = reading.line.data.flatMap { try? Routing(data: $0) }.map { ($0, reading.staleAt) }
        }
        return Change()
    }

    private mutating func storeCalendar(_ reading: Reading) -> Change {
        let formerHolidays = almanac.holidays
        calendars.removeAll { $0.topic == reading.topic }
        if reading.line.data != nil { calendars = (calendars + [reading]).sorted { $0.topic < $1.topic } }
        eventIndex = EventIndex(calendars)
        almanac.holidays = holidays
        followOutings(followsOutings)
        return Change(isCalendar: true, movesHolidays: almanac.holidays != formerHolidays)
    }

    private mutating func storeLocation(_ reading: Reading) -> (point: Point?, movesSun: Bool) {
        location = reading
        locationExpiry = reading.staleAt
        let wasMocked = mockPosition != nil
        mockPosition = nil
        guard case .location(let fix) = reading.content else { return (nil, placeSun()) }
        let point = Point(fix.position)
        if reading.isMock {
            mockPosition = fix.position
        } else if (lastPoint?.chord(to: point) ?? .infinity) > Self.sunStep {
            lastPosition = fix.position
            lastPoint = point
        } else if !wasMocked {
            return (point, false)
        }
        return (point, placeSun())
    }

    /// Returns whether the sun's times have changed.
    private mutating func placeSun() -> Bool {
        guard almanac.position != sunPosition else { return false }
        almanac = Almanac(zone: zone, position: sunPosition, holidays: almanac.holidays)
        return true
    }
}
