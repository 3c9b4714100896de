import Bus
import Client
import Notation
import Opps
import Settings
import Text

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
