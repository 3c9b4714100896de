import Bus
import EventLoop
import Geocoding
import HTTP
import Notation
import Sensing
import Text

/// Gives a position to events whose location is a map link, or an address that the user's geocoder finds.
final class EventLocator {
    /// Only events that come within this time are looked up.
    private static let reach = Span.days(14)
    /// Public servers allow a request a second, and a program that keeps running four a minute.
    private static let leastGap = Span.seconds(1)
    private static let mostInMinute = 4
    /// A match this close to home wins over a better one that is further off. Without a town, no other is believed.
    private static let nearHome = Distance.metres(100_000)

    private let loop: EventLoop
    private let uplink: Uplink
    private let folder: String
    /// Called when a position has been found, or `trouble` may have changed.
    private let changed: () -> Void
    private var server: AddressServer?
    private var places: Places = []
    private var client: HTTPClient?
    private lazy var known = KnownAddresses(in: folder)
    /// The addresses that are still to be asked for, the next first.
    private var waiting: [String] = []
    private var lastRequests: [Instant] = []
    private lazy var poller = Poller(on: loop) { [unowned self] in
        lookUpNext()
    } finished: { [unowned self] in
        changed()
    }

    /// Whether an Opp needs the positions. Nothing is sent to the geocoder while none does.
    var isWanted = false

    init(on loop: EventLoop, uplink: Uplink, folder: String, changed: @escaping () -> Void) {
        self.loop = loop
        self.uplink = uplink
        self.folder = folder
        self.changed = changed
    }

    var trouble: Status? { waiting.isEmpty ? nil : poller.trouble }

    func configure(server: AddressServer?, places: Places) {
        self.places = places
        guard server != self.server else { return }
        self.server = server
        client = nil
        poller.stop()
        poller.need = .nothing
        poller.restart()
    }

    func wake() { poller.wake() }

    /// The agenda with the positions that are known so far.
    func locating(_ agenda: Agenda) -> Agenda {
        var agenda = agenda
        var positions: [String: Coordinate?] = [:]
        for (index, event) in agenda.events.enumerated() where event.position == nil {
            guard let text = event.location else { continue }
            let position = positions[text] ?? position(in: text)
            positions[text] = .some(position)
            agenda.events[index].position = position
        }
        return agenda
    }

    private func position(in text: String) -> Coordinate? {
        if let point = Self.point(in: text) { return point }
        return server == nil ? nil : address(in: text).flatMap { known.position(of: $0) }
    }

    /// Coordinates, a plus code or a map's link. A room such as "2.14, 2.16" looks like coordinates, but has few decimals.
    private static func point(in text: String) -> Coordinate? {
        let link = text.split(whereSeparator: \.isWhitespace).first { $0.contains("://") || $0.hasPrefix("geo:") }
        guard link != nil || text.count(where: \.isNumber) >= 10 || text.contains("+"),
            case .point(let point) = try? MapLink.Content(typed: link.map(String.init) ?? text)
        else { return nil }
        return point
    }

    /// Nil also for a location that names one of the user's places, which the evaluator knows by itself.
    private func address(in text: String) -> String? {
        let location = EventLocation(text)
        return location.place(among: places) == nil ? location.address : nil
    }

    /// Looks up the coming events that still lack a position.
    func follow(_ agendas: [Agenda]) {
        let now = Timestamp.now.instant
        let events = isWanted && server != nil ? agendas.flatMap(\.events) : []
        let coming = events.filter {
            $0.position == nil && !$0.isAllDay && $0.start > now && $0.start < now + Self.reach
        }
        let texts = coming.sorted { $0.start < $1.start }.compactMap(\.location).withoutRepeats
        waiting = texts.compactMap(address).filter { known.needsAsking($0) }
        poller.need = waiting.isEmpty ? .nothing : .untold
    }

    private func lookUpNext() {
        guard let server, let address = waiting.first else { return poller.finish(.abandoned) }
        if let obstacle = uplink.obstacle { return poller.finish(.blocked(obstacle)) }
        lastRequests = lastRequests.suffix(Self.mostInMinute - 1) + [Timestamp.now.instant]
        let client = client ?? HTTPClient(on: loop)
        self.client = client
        client.send(server.request(for: address)) { [unowned self] result in
            do {
                try note(result.get(), for: address, from: server)
                poller.finish(.succeeded(nextIn: pause, respite: pause))
            } catch {
                poller.finish(.failed(error))
            }
        }
    }

    private var pause: Span {
        guard lastRequests.count == Self.mostInMinute else { return Self.leastGap }
        return min(max(Self.leastGap, lastRequests[0] + .minutes(1) - Timestamp.now.instant), .minutes(1))
    }

    private func note(_ response: Response, for address: String, from server: AddressServer) throws {
        if response.status == 429 {
            throw RetryableError("the geocoder's rate limit is reached (HTTP 429)", wait: response.wait)
        }
        if !response.isSuccess, response.wait > .zero {
            throw RetryableError("the geocoder answered HTTP \(response.status)", wait: response.wait)
        }
        // An address that the server cannot take must not hold up the others.
        let matches = response.status == 400 ? [] : try server.matches(in: response, for: address)
        let home = places.named(Place.homeName)?.centre
        let near = home.flatMap { home in matches.first { $0.position.distance(to: home) < Self.nearHome } }
        known.note((near ?? (address.contains(",") || home == nil ? matches.first : nil))?.position, for: address)
    }
}
