import Bus
import Notation
import Text

/// The moments `time to leave` and `time to leave for event "dentist"`: an event's start, less the trip to it and a margin.
///
/// That time moves as the user does, so each event's moment comes once: at the first second that is not before it. An event
/// that is added too late to leave on time therefore has its moment at once.
struct TimeToLeaveCondition: EachEventCondition {
    static let guide = Guide(
        group: .calendar, examples: ["time to leave"], firstWords: ["time"],
        samples: ["time to leave", #"time to leave for event "gym""#])

    /// The times of so many coming events are remembered, and routes are wanted for as many.
    static let mostAhead = 20
    /// After its time has passed, an event must not have another, even if its calendar goes and comes back.
    private static let memorySpan = Span.days(1)
    /// The user is located after this share of the time that is left, and at least this far apart.
    private static let lookShare = 3
    private static let shortestLook = Span.minutes(2)

    let title: String?

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("time to leave") else { return nil }
        var rest = parser.scanner
        guard rest.take("for"), !["the last", "the past", "the next"].contains(where: rest.isAt) else {
            return Self(title: nil)
        }
        _ = rest.take("event")
        guard let title = try rest.takeQuoted() else {
            throw rest.expected(tr("a text in quotes"), tr("write it as in: time to leave for event \"dentist\""))
        }
        parser.scanner = rest
        return Self(title: title)
    }

    var description: String { "time to leave" + (title.map { " for event \($0.quoted)" } ?? "") }
    var inputs: [Input] { [.trips, .calendars] }
    var isMoment: Bool { true }
    var isInFirstRelease: Bool { false }
    var isEach: Bool { true }

    /// Its outings that start no earlier than `time`, from the calendars that are fresh.
    func outings(from time: Instant, at present: Instant, in world: World) -> some Sequence<Outing> {
        let filter = EventFilter(text: title?.folded ?? "")
        return world.outings(from: time).lazy.filter { present < $0.staleAt && filter.matches($0.event) }
    }

    /// Nil if there is no trip, or the event has begun before its moment came.
    private static func departure(
        for outing: Outing, remembering known: [String: Instant]?, at present: Instant, in world: World
    ) -> Instant? {
        if let time = known?[outing.key], time <= present { return time }
        guard present < outing.event.start, let trip = world.trip(to: outing, at: present) else { return nil }
        return max(present, trip.departure(for: outing.event.start))
    }

    /// What an Opp is to remember from now on.
    static func renewing(_ known: [String: Instant]?, at now: Instant, in world: World) -> [String: Instant]? {
        var kept = (known ?? [:]).filter { $0.value <= now && now - $0.value < memorySpan + Trip.longest }
        for (rank, outing) in Self(title: nil).outings(from: now, at: now, in: world).enumerated() {
            guard rank < mostAhead || outing.event.start <= now + Trip.longest + Destination.margin else { break }
            kept[outing.key] = departure(for: outing, remembering: kept, at: now, in: world)
        }
        return kept.isEmpty ? nil : kept
    }

    /// The moments that are not over at the context's time, up to the first that is still to come.
    private func departures(_ context: JudgingContext, in world: World) -> [(outing: Outing, time: Instant)] {
        var found: [(outing: Outing, time: Instant)] = []
        var next = Instant.never
        for outing in outings(from: context.now - Condition.momentLength, at: context.present, in: world) {
            guard outing.event.start - Trip.longest - Destination.margin <= next else { break }
            guard
                let time = Self.departure(for: outing, remembering: context.departures, at: context.present, in: world),
                time + Condition.momentLength > context.now
            else { continue }
            found.append((outing, time))
            if time > context.now { next = min(next, time) }
        }
        return found
    }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        let all = departures(context, in: world)
        // A further event that comes due in the same second is a further occurrence.
        let counts = Dictionary(all.map { ($0.time, 1) }, uniquingKeysWith: +)
        var verdict = Verdict(
            at: context.now, moments: counts.map { ($0.key, $0.key.seconds * 1000 + min($0.value, 999)) })
        for (outing, _) in all { verdict.mayChange(at: outing.staleAt, after: context.now) }
        return verdict
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        request.usesPresentReadings ? verdicts(request, in: world) : Timeline(.unknown, over: request.span)
    }

    func eventAlerts(_ context: JudgingContext, delay: Span, in world: World) -> [EventAlert]? {
        let due = departures(context, in: world).filter { $0.time <= context.now }.map(\.outing)
        guard !due.isEmpty else { return nil }
        // One who has got there since needs no alert.
        return due.compactMap { outing in
            world.trip(to: outing, at: context.present).map { EventAlert(outing, by: $0, key: "\(self) \(delay)") }
        }
    }

    /// A trip grows as fast as the user can go, so they are located more often as the time to leave comes near.
    func room(at now: Instant, in world: World) -> Distance {
        let times = outings(from: now, at: now, in: world).prefix(Self.mostAhead).map { outing in
            world.trip(to: outing, at: now)?.departure(for: outing.event.start) ?? outing.event.start
                - Destination.margin
        }
        let left = times.filter { $0 > now }.min().map { $0 - now } ?? .days(1)
        return LocationPace.room(for: max(Self.shortestLook, .seconds(left.seconds / Self.lookShare)))
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let now = explainer.now
        let coming = outings(from: now, at: now, in: explainer.world).prefix(Self.mostAhead)
        let trips = coming.compactMap { outing in
            explainer.world.trip(to: outing, at: now).map { (outing: outing, trip: $0) }
        }
        guard
            let (outing, trip) = trips.min(by: {
                $0.trip.departure(for: $0.outing.event.start) < $1.trip.departure(for: $1.outing.event.start)
            })
        else {
            guard let first = Array(coming).first else { return reasonForNoOuting(at: now, in: explainer.world) }
            return Reason(
                tr("no trip to make"),
                tr("You are at \(first.event.label) already, or it is more than \(Trip.longest.spoken) away."))
        }
        let start = outing.event.start
        guard !holds || trip.departure(for: start) <= now else {
            return Reason(tr("time to leave"), tr("The time to leave came a moment ago, and you have moved since."))
        }
        let phrase = tr(
            "leave \(explainer.at(trip.departure(for: start))) for \(outing.event.label) \(explainer.at(start))")
        return Reason(phrase, "\(phrase.capitalised). \(trip.sentence)", credit: trip.attribution)
    }

    private func reasonForNoOuting(at now: Instant, in world: World) -> Reason {
        let filter = EventFilter(text: title?.folded ?? "")
        var events: [Agenda.Event] = []
        for case .calendar(let agenda) in world.calendars.map(\.content) { events += agenda.events }
        let coming = events.filter { $0.start > now && !$0.isAllDay && filter.matches($0) }
        let sentence = coming.first { EventLocation($0.location ?? "").address != nil }.map {
            tr(
                "The address of \($0.label) has no position. Save it as a place, or set \"geocoder.url\" to have it looked up."
            )
        }
        return Reason(
            tr("no event to leave for"), sentence ?? tr("No such event has a position, or names one of your places."))
    }

    var words: String { title.map { tr("time to leave for \"\($0)\"") } ?? tr("time to leave") }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        let event = paraphrase.event(titled: title, holds: true)
        return holds ? tr("it is time to leave for \(event)") : tr("it is not time to leave for \(event)")
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let picker = Picker("leave", title: tr("Time to leave"), order: 32, example: ["title": ""]) {
            (condition: Self) in
            ["title": condition.title ?? ""]
        } fields: { _ in
            [.text("title", tr("Only for events with this in their title"))]
        } write: { values in
            Self(title: values["title"].isEmpty ? nil : values["title"]).description
        }
        return [picker]
    }
}

extension Trip {
    /// The routing server's attribution, if it has one.
    var attribution: String? { credit?.isEmpty == true ? nil : credit }

    /// Says how long it takes, and how sure that is.
    var sentence: String {
        let length =
            credit == nil
            ? tr("It takes about \(duration.spoken) \(mode.words), which is an estimate from the distance.")
            : tr("It takes \(duration.spoken) \(mode.words).")
        return isFromGuess
            ? length + " " + tr("Your location is not known, so that is from home or where you last were.") : length
    }
}
