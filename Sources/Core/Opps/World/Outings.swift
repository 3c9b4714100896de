import Bus
import Notation

/// An event that is somewhere.
struct Outing: Sendable {
    let event: Agenda.Event
    let position: Coordinate
    /// One who is this close to its position is there.
    let radius: Distance
    /// When its calendar goes stale.
    let staleAt: Instant
    /// It is the same for one event in two calendars.
    let key: String

    /// Nil for an event that has no position of its own and names none of the places.
    init?(_ event: Agenda.Event, at place: Place?, staleAt: Instant) {
        guard !event.isAllDay, let position = event.position ?? place?.centre else { return nil }
        self.event = event
        self.position = position
        self.staleAt = staleAt
        radius = max(Destination.radius, event.position == nil ? place?.radius ?? .metres(0) : .metres(0))
        key = "\(event.title) \(event.start)".fingerprint
    }
}

/// The way to an outing.
struct Trip: Sendable, Equatable, Payload {
    /// Nobody leaves for a longer one on a reminder, and the estimate would be for the wrong way of travel.
    static let longest = Span.hours(12)

    let duration: Span
    let mode: TravelMode
    /// Nil unless a routing server has given the duration.
    let credit: String?
    /// Whether it starts from home or the last known position, for want of a fix.
    var isFromGuess = false

    init(duration: Span, mode: TravelMode, credit: String?) {
        self.duration = duration
        self.mode = mode
        self.credit = credit
    }

    init(data: JSONObject) throws {
        try self.init(duration: data.required("duration_s"), mode: data.required("by"), credit: data.optional("credit"))
        isFromGuess = try data.required("from_guess")
    }

    var data: JSONObject {
        JSONObject(["duration_s": duration, "by": mode, "credit": credit, "from_guess": isFromGuess])
    }

    func departure(for start: Instant) -> Instant { start - duration - Destination.margin }
}

extension World {
    /// Until this long before an event, the plan counts on the user's leaving for it from home.
    private static let presentCounts = Span.hours(3)
    /// With no more than this between two events, the user goes straight from one to the other.
    private static let directGap = Span.hours(2)

    /// The events that are somewhere, earliest first.
    func findOutings() -> [Outing] {
        var named: [String: Place?] = [:]
        var all: [Outing] = []
        for reading in calendars {
            guard case .calendar(let agenda) = reading.content else { continue }
            for event in agenda.events where event.position != nil || event.location != nil {
                let text = event.position == nil ? event.location ?? "" : ""
                let place = named[text] ?? EventLocation(text).place(among: places)
                named[text] = .some(place)
                if let outing = Outing(event, at: place, staleAt: reading.staleAt) { all.append(outing) }
            }
        }
        return all.sorted { ($0.event.start, $0.key) < ($1.event.start, $1.key) }
    }

    func outings(from time: Instant) -> ArraySlice<Outing> {
        outings[outings.firstIndex(past: { $0.event.start >= time })...]
    }

    /// The trip from where the user is. Nil if they are there, it is too far, or nothing is known of where they are.
    func trip(to outing: Outing, at now: Instant) -> Trip? {
        if let fix = fix(at: now) { return trip(from: fix.position, to: outing, at: now) }
        let last = if case .location(let fix) = location?.content { fix.position } else { sunPosition }
        var guess = last.flatMap { trip(from: $0, to: outing, at: now) }
        guess?.isFromGuess = true
        return guess
    }

    private func trip(from origin: Coordinate, to outing: Outing, at now: Instant) -> Trip? {
        let distance = origin.distance(to: outing.position)
        guard distance > outing.radius else { return nil }
        var trip = Trip(duration: settings.travel.estimate(for: distance), mode: settings.travel, credit: nil)
        if let routing, now < routing.staleAt, routing.content.mode == settings.travel,
            let duration = routing.content.route(from: origin, to: outing.position)?.duration
        {
            trip = Trip(
                duration: .minutes((max(0, duration.seconds) + 59) / 60), mode: settings.travel,
                credit: routing.content.credit ?? "")
        }
        return trip.duration <= Trip.longest ? trip : nil
    }

    /// The times within `span`, which begins now, at which the user is expected to be on the way to a busy event.
    func expectedTrips(in span: Interval) -> [(span: Interval, event: Agenda.Event)] {
        var trips: [(span: Interval, event: Agenda.Event)] = []
        var previous: Outing?
        let home = places.named(Place.homeName)?.centre
        for outing in outings(from: span.from - Trip.longest) where outing.event.isBusy && outing.key != previous?.key {
            defer { previous = outing }
            let start = outing.event.start
            guard start < span.to + Trip.longest else { break }
            guard start > span.from else { continue }
            var origin = start - span.from > Self.presentCounts ? home : nil
            if let previous, previous.event.end > span.from, start - previous.event.end <= Self.directGap {
                origin = previous.position
            }
            let trip = origin.map { self.trip(from: $0, to: outing, at: span.from) } ?? trip(to: outing, at: span.from)
            guard let departure = trip?.departure(for: start), departure < span.to else { continue }
            // It begins on a whole five minutes, so that not every fix makes a new plan.
            trips.append(
                (
                    Interval(from: Instant(seconds: departure.seconds.flooredQuotient(300) * 300), to: start),
                    outing.event
                ))
        }
        return trips
    }
}
