import Bus
import HTTP
import Notation
import Sensing
import Settings
import Text

extension Setting<String> {
    static let valhallaURL = Self(declared: "routing.valhalla", read: Literal.url)
    static let osrmURL = Self(declared: "routing.osrm", read: Literal.url)
}

/// The user's routing server: how to ask it, and how to read what it says.
struct RoutingServer: Equatable {
    private enum Kind: String {
        case valhalla = "Valhalla"
        case osrm = "OSRM"
    }

    /// Valhalla's codes for a point that no street is near, a trip that is too long, and no way between the two.
    private static let valhallaNoRoute = [154, 170, 171, 442]
    private static let osrmNoRoute = ["NoRoute", "NoSegment"]

    private let kind: Kind
    private let url: String
    private let timeout: Span
    let mode: TravelMode

    /// Nil if there is none. Valhalla comes first, since one such server knows every way of travel.
    init?(_ config: Config) throws {
        let valhalla = try config.optional(.valhallaURL)
        guard let url = try valhalla ?? config.optional(.osrmURL) else { return nil }
        self.url = url
        kind = valhalla == nil ? .osrm : .valhalla
        timeout = try config.value(.httpTimeout)
        mode = try config.value(.travel)
    }

    var credit: String { "Route by \(kind.rawValue), © OpenStreetMap contributors" }

    /// Tells its answers from those of another server.
    var identity: String { url.fingerprint }

    /// Positions are rounded to about 100 m before they are sent.
    func request(from origin: Coordinate, to destination: Coordinate) -> Request {
        let ends = [origin, destination].map { (lat: $0.lat.rounded(places: 3), lon: $0.lon.rounded(places: 3)) }
        switch kind {
        case .osrm:
            let profile = [.walk: "foot", .bike: "bike"][mode] ?? "driving"
            let points = ends.map { "\($0.lon.shortText),\($0.lat.shortText)" }.joined(separator: ";")
            return Request("\(url)/route/v1/\(profile)/\(points)", query: [("overview", "false")], timeout: timeout)
        case .valhalla:
            let trip = JSONObject([
                "locations": ends.map { JSONObject(["lat": $0.lat, "lon": $0.lon]) },
                "costing": [.walk: "pedestrian", .bike: "bicycle"][mode] ?? "auto", "directions_type": "none",
            ])
            var request = Request(url + "/route", timeout: timeout)
            request.headers["Content-Type"] = "application/json"
            request.body = trip.json.description
            return request
        }
    }

    /// Nil if the server knows no way.
    func duration(in response: Response) throws -> Span? {
        if response.status == 400, let refusal = try? JSONObject(parsing: response.body), saysNoRoute(refusal) {
            return nil
        }
        guard response.isSuccess else {
            let isThrottled = response.status == 429
            throw RetryableError(
                "\(url.urlHost) answered HTTP \(response.status)\(isThrottled ? "; its rate limit is reached" : "")",
                wait: response.wait)
        }
        do {
            return try .seconds(Int(seconds(in: JSONObject(parsing: response.body)).rounded(.up)))
        } catch {
            throw Fault("\(url.urlHost) sent a garbled reply: \(error)")
        }
    }

    private func saysNoRoute(_ refusal: JSONObject) -> Bool {
        switch kind {
        case .osrm: Self.osrmNoRoute.map(\.json).contains(refusal["code"] ?? .null)
        case .valhalla: Self.valhallaNoRoute.map(\.json).contains(refusal["error_code"] ?? .null)
        }
    }

    private func seconds(in reply: JSONObject) throws -> Double {
        let range = 0.0...1e8
        switch kind {
        case .osrm:
            guard let route = try reply.required("routes", as: [JSONObject].self).first else {
                throw Fault("it has no route")
            }
            return try route.required("duration", in: range)
        case .valhalla:
            let trip: JSONObject = try reply.required("trip")
            return try trip.required("summary", as: JSONObject.self).required("time", in: range)
        }
    }
}
