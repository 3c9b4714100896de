import Bus
import Fetching
import HTTP
import Sensing
import Text

enum Overpass {
    static func spots(of kind: Kind, in tile: Tile, at url: String, timeout: Span) throws -> [Nearby.Spot] {
        let around = "(around:\(Tile.reach.metres.shortText),\(tile.centre))"
        let clauses = kind.keys.flatMap { key in kind.values.map { "nwr[\"\(key)\"=\"\($0)\"]\(around);" } }
        var request = Request(url, timeout: timeout + .seconds(40), limit: 32 << 20)
        request.body = Request.form([("data", "[out:json][timeout:25];(\(clauses.joined()));out center;")])
        return try request.json { json in
            let reply = try JSONObject(json: json)
            // It comes with HTTP 200, and with a list that is empty or cut short.
            if let remark = try reply.optional("remark", as: String.self), remark.contains("error") {
                throw RetryableError("\(request.host) gave up: \(remark.shortened(to: 120))", wait: .minutes(2))
            }
            return try reply.required("elements", as: [JSONObject].self).compactMap { element in
                guard let tags: JSONObject = try element.optional("tags") else { return nil }
                return try kind.spot(tagged: tags, at: Coordinate(data: element.optional("center") ?? element))
            }
        }
    }
}
