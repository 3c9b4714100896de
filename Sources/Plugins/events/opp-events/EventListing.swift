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

    init(_ event: JSONObject, engine: Engine) throws {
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
