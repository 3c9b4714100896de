import Bus
import Client
import Daemon
import EventLoop
import Opps
import Sharing
import Syncing

/// Tells the server what the user shares with anyone, and nothing else.
final class PresencePublisher {
    /// Sensors rest unless they are asked, and the server forgets a position after an hour.
    private static let interval = Duration.seconds(900)
    private static let calendarReach = Span.days(3)

    private let bus: String
    private let service: Service
    private let workers: Workers
    private var share = Share()
    private var shown: Presence?
    private var shownAt = ContinuousClock.now - .seconds(60)
    private lazy var soon = Timer(on: service.loop) { [unowned self] in show() }
    private lazy var pulse = Timer(on: service.loop) { [unowned self] in renew() }

    init(bus: String, service: Service, workers: Workers) {
        self.bus = bus
        self.service = service
        self.workers = workers
    }

    func follow(_ new: Share) {
        guard new != share else { return }
        share = new
        renew()
    }

    func note(_ line: Line) {
        let isEcho = line.isQuestion || [Topic.statusPrefix, Topic.friendPrefix].contains(where: line.topic.hasPrefix)
        let matters =
            (share.location != .off && line.topic == Topic.location)
            || (share.calendar && line.topic.hasPrefix(Topic.calendarPrefix)) || (!share.opps.isEmpty && !isEcho)
        if matters, !soon.isSet { soon.set(after: max(.milliseconds(200), shownAt + .seconds(10) - .now)) }
    }

    private func renew() {
        guard share != Share() else { return pulse.cancel() }
        for sensor in [share.location == .off ? nil : Topic.location, share.calendar ? "calendar" : nil].compactMap({
            $0
        }) {
            service.link.publish(Line(topic: Topic.refresh, data: JSONObject(["sensor": sensor])))
        }
        shown = nil
        soon.set(after: .milliseconds(200))
        pulse.set(after: Self.interval)
    }

    private func show() {
        shownAt = .now
        workers.run { [bus, share, shown] in
            Result {
                let session = Session(bus: bus)
                let engine = try session.engine()
                let whole = Self.presence(in: engine, at: session.now)
                guard whole.limited(to: share) != shown else { return whole.limited(to: share) }
                // The server is first held to what the user has ended, in case it has gone back to a backup.
                let allowed = try Share(unionOf: session.friends().compactMap(\.share))
                var presence = whole.limited(to: allowed)
                // A part that is left out stays as it was, so it takes an empty list to say that no Opp is left.
                presence.opps = presence.opps ?? []
                let age = engine.reading(Topic.location).map { max(.zero, session.now - $0.time.instant) }
                let extra = JSONObject(["location_age_s": presence.location == nil ? nil : age])
                try session.server().call("PUT", "presence", presence.data + extra)
                return whole.limited(to: share)
            }
        } then: { [unowned self] result in
            do {
                shown = try result.get()
            } catch {
                shown = nil
                Console.log("friends are not told of a change: \(error)")
                if share != Share() { pulse.set(after: .seconds(120)) }
            }
        }
    }

    /// A mock's readings are for trying things out, and no friend should go by them.
    private static func presence(in engine: Engine, at now: Instant) -> Presence {
        let opps = engine.trackers.map { tracker in
            let isDone = !engine.isOpen(tracker)
            let value = isDone ? false : engine.finding(for: tracker)?.truth.value
            return Presence.SharedOpp(
                name: tracker.opp.name, when: tracker.opp.when, value: value, isDone: isDone, id: tracker.id)
        }
        var presence = Presence(location: nil, calendar: nil, opps: opps)
        if let reading = engine.reading(Topic.location), reading.isFresh(at: now), !reading.isMock,
            now - reading.time.instant < Presence.positionLife, case .location(let fix) = reading.content
        {
            presence.location = fix
        }
        let start = Instant(seconds: now.seconds / 3600 * 3600)
        let isMocked = engine.readings.values.contains {
            $0.isMock && !$0.isWithdrawn && $0.topic.hasPrefix(Topic.calendarPrefix)
        }
        guard !isMocked,
            let end = [calendarReach, .days(1), .hours(3)].map({ start + $0 }).first(where: {
                engine.knowsCalendar(for: Interval(from: now, to: $0))
            })
        else { return presence }
        let busy = engine.meetings(in: Interval(from: now, to: end)).map(\.span).joined
        presence.calendar = Availability(span: Interval(from: start, to: end), busy: busy)
        return presence
    }
}
