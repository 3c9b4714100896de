import Bus
import Fetching
import Glibc
import HTTP
import Text

struct Ticketmaster: EventProvider {
    private static let pageSize = 100
    /// It gives no more than 1,000 results for a search.
    private static let mostPages = 9

    let prefix = "tm-"
    let base: String
    let key: String
    let position: Coordinate?
    let radius: Distance
    let timeout: Span

    /// A geohash of five characters, which is a square of about 5 km.
    var area: String? {
        position.map { position in
            let x = min(8191, Int((position.lon + 180) / 360 * 8192))
            let y = min(4095, Int((position.lat + 90) / 180 * 4096))
            let bits = (0..<25).reduce(0) { $0 << 1 | ($1 % 2 == 0 ? x >> (12 - $1 / 2) : y >> (11 - $1 / 2)) & 1 }
            return String((0..<5).map { Array("0123456789bcdefghjkmnpqrstuvwxyz")[bits >> (20 - 5 * $0) & 31] })
        }
    }

    func search(_ words: String, in span: Interval) throws -> [PublicEvent] {
        guard let area else { throw Fault("no position yet: run \"opp place add home LAT,LON\"") }
        let query = [
            ("apikey", key), ("geoPoint", area), ("radius", String(Int((radius.metres / 1000).rounded(.up)))),
            ("unit", "km"),
            ("startDateTime", span.from.description), ("endDateTime", span.to.description), ("keyword", words),
            ("locale", "*"),
            ("sort", "date,asc"), ("size", String(Self.pageSize)),
        ].filter { !$0.1.isEmpty }
        var found: [PublicEvent] = []
        for page in 0..<Self.mostPages {
            // It allows two requests a second.
            if page > 0 { usleep(500_000) }
            let request = Request(
                base + "/discovery/v2/events.json", query: query + [("page", String(page))], timeout: timeout,
                limit: 16 << 20)
            let pages = try request.json { json in
                let reply = try JSONObject(json: json)
                found += try
                    (reply.optional("_embedded", as: JSONObject.self)?.optional("events", as: [JSONObject].self) ?? [])
                    .map(event)
                return try reply.required("page", as: JSONObject.self).required("totalPages", as: Int.self)
            }
            if page + 1 >= pages { break }
        }
        return found
    }

    func event(id: String, at now: Instant) throws -> PublicEvent? {
        let url = "\(base)/discovery/v2/events/\(String(id.dropFirst(prefix.count)).percentEncoded).json"
        let request = Request(url, query: [("apikey", key), ("locale", "*")], timeout: timeout)
        let response = try HTTPClient.fetch(request)
        // Only the API's own 404 says that the event is gone. A proxy's says nothing of it.
        if response.status == 404, (try? JSONObject(parsing: response.body))?["errors"] != nil { return nil }
        return try request.json(in: response) { try event(JSONObject(json: $0)) }
    }

    private func event(_ event: JSONObject) throws -> PublicEvent {
        let dates: JSONObject = try event.required("dates")
        func field<Value: JSONValue>(_ part: String, _ key: String) throws -> Value? {
            try dates.optional(part, as: JSONObject.self)?.optional(key)
        }
        let isVague = try ["dateTBA", "dateTBD", "timeTBA", "noSpecificTime"].contains {
            try field("start", $0) == true
        }
        let venue = try? event.optional("_embedded", as: JSONObject.self)?.optional("venues", as: [JSONObject].self)?
            .first
        return try PublicEvent(
            id: prefix + event.required("id", as: String.self),
            title: (event.optional("name") ?? venue?.optional("name") ?? "?" as String).trimmed.shortened(to: 150),
            venue: try? venue?.optional("name"), start: isVague ? nil : field("start", "dateTime"),
            end: try? field("end", "dateTime"),
            url: try? event.optional("url"),
            calledOff: ["cancelled": "cancelled", "canceled": "cancelled", "postponed": "postponed"][
                field("status", "code") ?? ""])
    }
}
