import Bus
import Fetching
import Settings
import Text
import Zones

/// All the places that the user has events from.
struct Listings: Sendable {
    static let hint =
        "not set up: run \"opp config set events.key\" for Ticketmaster, or set events.feed.NAME to a calendar's URL"
    private static let watchPrefix = "find/"

    private let all: [any EventProvider]
    private let zone: Zone
    private let identity: String

    init(_ context: Plugin.Context) throws {
        let config = context.config
        let zone = try context.config.zone()
        let feeds = try config.values(under: "events.feed.") { address in
            try Setting.feed.check(address)
            return address
        }.map {
            EventFeed(name: $0, url: $1, zone: zone, timeout: context.timeout)
        }
        let ticketmaster = try config.optional(.eventsKey).map {
            try Ticketmaster(
                base: config.optional(.eventsURL) ?? "https://app.ticketmaster.com", key: $0,
                position: context.position,
                radius: config.value(.eventsRadius), timeout: context.timeout)
        }
        // The identity leaves out the position, so that travel costs no requests and tells of nothing twice.
        identity =
            "\(feeds.map(\.url)) \(ticketmaster?.base ?? "") \(ticketmaster?.key ?? "") \(ticketmaster?.position == nil)"
        all = feeds + [ticketmaster].compactMap { $0 }
        self.zone = zone
    }

    /// What one listing fails to give is named, and the rest still comes.
    func search(_ words: String, days: Int) throws -> (found: [PublicEvent], problems: [any Error]) {
        guard !all.isEmpty else { throw Fault(Self.hint) }
        let now = Timestamp.now.instant
        var found = [PublicEvent]()
        var problems = [any Error]()
        var seen = Set<String>()
        for listing in all {
            do { found += try listing.search(words, in: Interval(from: now, to: now + .days(days))) } catch {
                problems.append(error)
            }
        }
        if problems.count == all.count { throw problems[0] }
        return (
            found.filter { $0.calledOff == nil && seen.insert($0.id).inserted }.sorted {
                ($0.start ?? .never) < ($1.start ?? .never)
            }, problems
        )
    }

    func reply(to words: String, days: Int) throws -> JSONObject {
        let (found, problems) = try search(words, days: days)
        return JSONObject([
            "events": inUserLanguage { found.prefix(1000).map { $0.data(in: zone) } },
            "problems": problems.map { "\($0)" },
        ])
    }

    func source(for topic: String) -> Source? {
        guard let id = Topic.name(in: topic, after: "events/"), !all.isEmpty else { return nil }
        if let words = Topic.name(in: id, after: Self.watchPrefix) {
            return Source(topic, of: identity, every: .hours(6), lasting: .days(7)) { try watch(words, after: $0) }
        }
        return all.first { id.hasPrefix($0.prefix) }.map { listing in
            Source(topic, of: identity, every: .hours(2), lasting: .days(60)) { try follow(id, in: listing, after: $0) }
        }
    }

    private func follow(_ id: String, in listing: any EventProvider, after previous: JSONObject?) throws -> JSONObject {
        let now = Timestamp.now.instant
        if let previous, let start: Instant = try? previous.optional("start"), start + .hours(6) < now {
            return previous
        }
        let gone = (try? previous?.optional("title")).map { PublicEvent(id: id, title: $0, calledOff: "cancelled") }
        guard let event = try listing.event(id: id, at: now) ?? gone else {
            throw Fault("no such event is listed")
        }
        return inUserLanguage { event.data(in: zone) }
            + JSONObject([
                "off_at": event.calledOff == nil ? nil : previous?["off_at"] ?? Timestamp.now.instant.json
            ])
    }

    /// `found_at` moves on whenever there is a match that has not been seen before.
    private func watch(_ words: String, after previous: JSONObject?) throws -> JSONObject {
        let (found, problems) = try search(words, days: 180)
        if let problem = problems.first { throw problem }
        let seen: [String] = (try? previous?.optional("seen")) ?? []
        let new = found.filter { !seen.contains($0.id) }
        let news = new.first.map { first in
            JSONObject([
                "found_at": Timestamp.now.instant,
                "summary": inUserLanguage { first.summary(in: zone) } + (new.count > 1 ? " (+\(new.count - 1))" : ""),
            ])
        }
        return (news ?? JSONObject(["found_at": previous?["found_at"], "summary": previous?["summary"]]))
            + JSONObject(["count": found.count, "seen": Array((seen + new.map(\.id)).suffix(3000))])
    }
}
