import Bus
import Notation
import Text

/// The alert of one event, for an `each event` Opp. It is answered, snoozed and repeated by itself.
struct EventAlert: Sendable, Equatable, Payload {
    /// What tells this event's moment from any other.
    let key: String
    let title: String
    /// When the event begins or ends, whichever the alert is about.
    let time: Instant
    let isEnd: Bool
    /// For `time to leave`: the trip as it was when the moment came, and the event's location.
    var trip: Trip?
    var location: String?
    var id = ""
    var count = 0
    var isOpen = true
    var isOnShow = true
    var isSnoozed = false
    /// When it alerts again.
    var returnsAt: Instant?

    init(_ event: Agenda.Event, of moment: EventMomentCondition, delay: Span) {
        key = "\(event.id ?? event.title) \(event.start) \(event.end) \(moment) \(delay)".fingerprint
        title = event.title.shortened(to: 120)
        isEnd = moment.edge == .ends
        time = isEnd ? event.end : event.start
    }

    init(_ outing: Outing, by trip: Trip, key moment: String) {
        key = "\(outing.key) \(moment)".fingerprint
        title = outing.event.title.shortened(to: 120)
        time = outing.event.start
        isEnd = false
        self.trip = trip
        location = outing.event.location.flatMap { EventLocation($0).address }
    }

    init(data: JSONObject) throws {
        trip = try data.optional("trip")
        location = try data.optional("location")
        key = try data.required("key")
        title = try data.required("title")
        time = try data.required("time")
        isEnd = try data.required("is_end")
        id = try data.required("id")
        count = try data.required("count")
        isOpen = try data.required("open")
        isOnShow = try data.required("on_show")
        isSnoozed = try data.required("snoozed")
        returnsAt = try data.optional("returns_at")
    }

    var data: JSONObject {
        JSONObject([
            "key": key, "title": title, "time": time, "is_end": isEnd, "id": id, "count": count, "open": isOpen,
            "on_show": isOnShow, "snoozed": isSnoozed, "returns_at": returnsAt, "trip": trip, "location": location,
        ])
    }

    var offShow: EventAlert {
        var copy = self
        copy.isOnShow = false
        return copy
    }

    var closed: EventAlert {
        var copy = offShow
        copy.isOpen = false
        copy.returnsAt = nil
        return copy
    }
}

extension Tracker {
    private static let mostEventAlerts = 64

    /// The events whose moments are under way at `time`, but for those that have had an alert. Nil if there is no event.
    func newEventAlerts(at time: Instant, now: Instant, in world: World) -> [EventAlert]? {
        guard state.firing.snoozedUntil == nil else { return nil }
        let all = opp.eachEventMoments.compactMap { moment, delay in
            var context = JudgingContext(now: now)
            context.now = time - delay
            context.departures = state.memory.departures
            return moment.eventAlerts(context, delay: delay, in: world)
        }
        var keys = Set(state.events.map(\.key))
        return all.isEmpty
            ? nil : Array(all.joined().filter { keys.insert($0.key).inserted }.prefix(Self.mostEventAlerts))
    }

    /// Records an event's alert, the first or a further one, and returns its id.
    mutating func fire(_ event: EventAlert, at now: Instant) -> String {
        var alert = event
        let id = Alert.id(of: "\(opp.name)\n\(event.key)", at: now) + state.alerts.idSuffix(at: now)
        alert.id = event.id.hasPrefix(id) ? event.id + "-2" : id
        alert.count = event.isSnoozed ? 1 : event.count + 1
        alert.isOnShow = true
        alert.isSnoozed = false
        let mayRepeat = alert.count <= (opp.options.mostRepeats ?? .max)
        alert.returnsAt = mayRepeat ? opp.options.repeatEvery.map { now + $0 } : nil
        let others = state.events.filter { $0.key != event.key && ($0.returnsAt != nil || now - $0.time < .days(2)) }
        state.events = others.suffix(Self.mostEventAlerts - 1) + [alert]
        state.beforeDone = []
        wake(at: alert.returnsAt, after: now)
        return alert.id
    }

    mutating func answerEvent(at index: Int, with answer: Answer, at now: Instant) {
        guard answer.action == .snooze else {
            state.events[index] = state.events[index].closed
            return
        }
        state.events[index].isOnShow = false
        state.events[index].isSnoozed = true
        state.events[index].returnsAt = now + answer.snooze
    }
}
