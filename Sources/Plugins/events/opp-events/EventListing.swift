import Bus
import Client
import Notation
import Opps
import Settings
import Text

/// A public event, held against the user's calendar.
struct EventListing {
    /// For one that does not say when it ends.
    private static let usualLength = Span.hours(2)

    let id: String
    let title: String
    let venue: String?
    let time: String
    /// Nil where the calendar, or the event's time, is not known.
    let isFree: Bool?
    let isChosen: Bool
    let data: JSONObject

    fileprivate init(_ event: JSONObject, engine: Engine) throws {
        id = try event.required("id")
        title = try event.required("title")
        venue = try event.optional("venue")
        let span = try event.optional("start", as: Instant.self).map { start in
            let end: Instant? = try event.optional("end")
            return Interval(
                from: start,
                to: end.flatMap { $0 > start && $0 - start < .days(1) ? $0 : nil } ?? start + Self.usualLength)
        }
        time = span.map { engine.settings.zone.dateAndTime($0.from) } ?? tr("to be announced")
        isFree = span.flatMap { span in
            if !engine.meetings(in: span).isEmpty { return false }
            return engine.knowsCalendar(for: span) ? true : nil
        }
        let topic = "events/" + id
        isChosen = engine.trackers.contains { $0.opp.condition.topics.contains(topic) }
        data = event + JSONObject(["time": time, "fits": isFree?.json ?? .null, "chosen": isChosen])
    }
}

extension Session {
    func hasSourceOfEvents() throws -> Bool { try config().isSetUp(config().plugins.require("events")) }

    func listings(matching words: String, days: Int) throws -> (listings: [EventListing], problems: [String]) {
        guard try hasSourceOfEvents() else {
            throw Fault(
                tr(
                    "no source of events is set up; it takes the setting events.key (Ticketmaster) or events.feed.NAME (a calendar's URL)"
                ))
        }
        let reply = try askPlugin(Line(topic: "do/events/search", data: JSONObject(["words": words, "days": days])))
        freshen(["calendar"])
        let engine = try engine()
        return try (
            reply.required("events", as: [JSONObject].self).map { try EventListing($0, engine: engine) },
            reply.required("problems")
        )
    }

    /// Adds an Opp that alerts before the event, wherever that is moved to, or else when it is called off.
    func choose(event id: String, titled title: String, lead: Span) throws -> String {
        let topic = "events/\(id)".quoted
        return try addOpp(named: title, "at \(topic).start - \(lead) or at \(topic).off_at; until accepted")
    }

    /// Adds an Opp that alerts whenever a new event matches.
    func watchEvents(matching words: String) throws -> String {
        try addOpp(
            named: tr("New event: \(words)"), "at \("events/find/\(words.trimmed.lowercased())".quoted).found_at")
    }

    private func addOpp(named wanted: String, _ rule: String) throws -> String {
        let taken = try engine().trackers.map(\.opp.name)
        let stem = wanted.printable.trimmed.shortened(to: 150)
        let name = stem.numbered(isTaken: taken.contains)
        try send(.edit(.add(name: name, rule: rule)))
        return name
    }
}
