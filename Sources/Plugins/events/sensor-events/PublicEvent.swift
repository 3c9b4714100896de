import Bus
import Text
import Zones

/// A public event.
struct PublicEvent: Sendable {
    /// What follows `events/` in its topic.
    let id: String
    let title: String
    var venue: String?
    /// Nil while its time is not announced.
    var start: Instant?
    var end: Instant?
    var url: String?
    /// "cancelled" or "postponed".
    var calledOff: String?

    func matches(_ words: String) -> Bool {
        words.folded.split(whereSeparator: \.isWhitespace).allSatisfy { title.folded.contains($0) }
    }

    func summary(in zone: Zone) -> String {
        let time =
            switch calledOff {
            case "postponed": tr("postponed")
            case .some: tr("cancelled")
            case nil: start.map(zone.dateAndTime) ?? tr("time to be announced")
            }
        return [title, venue, time].compactMap { $0 }.joined(separator: ", ")
    }

    /// One that is off has no start, so nothing alerts for it.
    func data(in zone: Zone) -> JSONObject {
        JSONObject([
            "id": id, "title": title, "venue": venue, "start": calledOff == nil ? start : nil, "end": end, "url": url,
            "is_off": calledOff != nil, "summary": summary(in: zone),
        ])
    }
}

/// Somewhere that tells of events.
protocol EventProvider: Sendable {
    /// Each of its events' ids starts with this.
    var prefix: String { get }

    func search(_ words: String, in span: Interval) throws -> [PublicEvent]

    /// Nil if it is no longer listed.
    func event(id: String, at now: Instant) throws -> PublicEvent?
}
