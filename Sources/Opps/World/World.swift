import Bus
import Notation
import Pomodoro
import Zones

/// The settings that bear on alerts. They reach the engine as a line, so a recording has them.
package struct Settings: Sendable, Equatable, Codable {
    package var zone: Zone
    package var units: Units
    /// Nil is English.
    package var language: String?
    package var rhythm = Rhythm()
    package var quietHours: DailyHours?
    /// The topics of the calendars that are set up. `free` is unknown until each has been read.
    package var calendars: [String] = []

    package init(zone: Zone, units: Units = .metric) {
        self.zone = zone
        self.units = units
    }

    /// Settings from a log need not be ones that a user could have made.
    func validate() throws {
        try zone.validate()
        guard rhythm.work > .zero, rhythm.setLength > 0 else {
            throw Fault("a Pomodoro and its set must have a length")
        }
    }
}

/// Something that a condition's value depends on, other than time.
enum Input: Hashable {
    case topic(String)
    case calendars
    case fence(Int)
    case sun
    case pomodoro
}

/// Everything that conditions are held against.
struct World: Sendable {
    var settings: Settings
    var places: [Place] = [] {
        didSet { home = places.named(Place.homeName)?.centre }
    }
    var desk = Desk()
    var fences: [Fence] = []
    private(set) var readings: [String: Reading] = [:]
    /// The readings of `calendar/#` that have not been withdrawn, by topic.
    private(set) var calendars: [Reading] = []
    /// Where a real sensor last put the user.
    private(set) var lastPosition: Coordinate?
    /// When the location goes stale, until the fences have been told so.
    private(set) var locationExpiry = Instant.never
    private var mockPosition: Coordinate?
    private var home: Coordinate?

    init(settings: Settings) { self.settings = settings }

    init(settings: Settings, readings: [Reading], fences: [Fence], lastPosition: Coordinate?) {
        self.init(settings: settings)
        self.fences = fences
        self.lastPosition = lastPosition
        for reading in readings { store(reading) }
    }

    var zone: Zone { settings.zone }
    var timer: PomodoroTimer { desk.timer }

    /// Where the sun's times are worked out for.
    var sunPosition: Coordinate? { mockPosition ?? lastPosition ?? home }

    func reading(_ topic: String, freshAt now: Instant) -> Reading? {
        readings[topic].flatMap { $0.isFresh(at: now) ? $0 : nil }
    }

    /// The weather at `now`, and until when that is what is known.
    func weather(at now: Instant) -> (weather: Weather, until: Instant)? {
        guard let reading = reading(Topic.weather, freshAt: now), case .weather(let weather) = reading.content else {
            return nil
        }
        return (weather, reading.staleAt)
    }

    func meetings(in span: Interval) -> [Agenda.Event] {
        CalendarTest.busy.events(at: span.from, in: self).filter {
            $0.start < span.to && $0.end > max(span.from, $0.start)
        }
        .sorted { $0.start < $1.start }
    }

    func fix(at now: Instant) -> Fix? {
        if case .location(let fix) = reading(Topic.location, freshAt: now)?.content { fix } else { nil }
    }

    /// While Opps must wait: the time at which to ask again, if no line comes before.
    func endOfHold(at now: Instant) -> Instant? {
        if timer.isFocusing { return .never }
        guard let hours = settings.quietHours else { return nil }
        let test = ClockTest.between(.clock(sinceMidnight: hours.start), .clock(sinceMidnight: hours.end))
        let verdict = test.verdict(at: now, in: self)
        return verdict.truth == .yes ? verdict.until : nil
    }

    /// A mock stands in for all the calendars that are set up.
    var lacksCalendar: Bool {
        !calendars.contains(where: \.isMock) && settings.calendars.contains { readings[$0]?.line.data == nil }
    }

    mutating func rewind(by jump: Span, to now: Instant) {
        desk.rewind(by: jump)
        for index in fences.indices { fences[index].dropCrossings(after: now) }
    }

    /// Takes in a reading, unless its topic holds a newer one. Returns what may have changed.
    mutating func apply(_ reading: Reading, now: Instant) -> [Input] {
        let topic = reading.line.topic
        let held = readings[topic]
        // One from the future was taken before the clock was set back.
        if let held, held.time > reading.time, held.time.instant <= now { return [] }
        let sunBefore = sunPosition
        store(reading)
        if topic.hasPrefix(Topic.calendarPrefix) { return [.topic(topic), .calendars] }
        guard topic == Topic.location else { return [.topic(topic)] }

        let (time, previous) = (reading.time.instant, held?.time.instant ?? now)
        var changed: [Input] = sunPosition == sunBefore ? [.topic(topic)] : [.topic(topic), .sun]
        guard case .location(let fix) = reading.content, reading.isFresh(at: now) else {
            return changed + loseFences(previous: previous)
        }
        for index in fences.indices where fences[index].observe(fix, from: time, previous: previous, now: now) {
            changed.append(.fence(index))
        }
        return changed
    }

    /// Makes the fences unknown if the location has gone stale by `now`.
    mutating func expireLocation(at now: Instant) -> [Input] {
        guard locationExpiry <= now, let held = readings[Topic.location] else { return [] }
        return loseFences(previous: held.time.instant)
    }

    /// Withdraws a topic in such a way that the same line, sent again, does not bring it back.
    mutating func forget(_ topic: String, now: Instant) -> [Input] {
        guard let held = readings[topic], held.line.data != nil else { return [] }
        let justAfter = Timestamp(held.time.instant, nanoseconds: min(held.time.nanoseconds + 1, 999_999_999))
        return apply(Reading(withdrawing: topic, at: justAfter), now: now)
    }

    /// A fence for a new condition starts from the present fix, so that being there already is no arrival.
    func newFence(_ circle: Fence.Circle, now: Instant) -> Fence {
        var fence = Fence(circle)
        if let fix = fix(at: now) { _ = fence.observe(fix, from: now, previous: now, now: now) }
        return fence
    }

    private mutating func loseFences(previous: Instant) -> [Input] {
        locationExpiry = .never
        return fences.indices.filter { fences[$0].lose(previous: previous) }.map(Input.fence)
    }

    private mutating func store(_ reading: Reading) {
        let topic = reading.line.topic
        readings[topic] = reading
        if topic.hasPrefix(Topic.calendarPrefix) {
            calendars.removeAll { $0.line.topic == topic }
            if reading.line.data != nil { calendars = (calendars + [reading]).sorted { $0.line.topic < $1.line.topic } }
        } else if topic == Topic.location {
            locationExpiry = reading.staleAt
            mockPosition = nil
            guard case .location(let fix) = reading.content else { return }
            if reading.isMock { mockPosition = fix.position } else { lastPosition = fix.position }
        }
    }
}
