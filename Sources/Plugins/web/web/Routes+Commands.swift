import Bus
import Client
import Notation
import Opps
import Store
import Text

/// What the user does with a tap, and taking it back.
extension Routes {
    /// The engine's commands work even with the pipeline down. Any other goes to whichever plugin answers it.
    ///
    /// One that is sent again with the same `id` takes effect once. The answer has the `change` that `undo` takes.
    func perform(_ request: JSONObject) throws -> JSONObject {
        var line = try Line(at: .now, topic: request.required("topic"), data: request.optional("data"))
        if let time = try timeOfTap(in: request), let tracker = try tracker(meantBy: request, line) {
            try finish(tracker, at: time, id: commandID(in: request))
            return [:]
        }
        guard line.topic.hasPrefix("do/"), let message = try Message(line) else {
            throw line.topic.json.isNot("a command")
        }
        line.at = nil
        if case .tick = message.content, line.topic != Topic.clearHistory { return try session.askPlugin(line) }
        let id = try commandID(in: request)
        line.id = id
        try session.send(line)
        let change = try lastChange()
        return JSONObject(["change": change?.isFrom(command: id) == true ? change?.id : nil])
    }

    /// Only the latest change can be taken back, and it may since have been made on another screen.
    func undo(_ request: JSONObject) throws -> JSONObject {
        guard let change = try lastChange(), try change.id == request.required("change") else {
            throw Fault(tr("Something else has been changed since, so this can no longer be undone."))
        }
        try session.send(.edit(.undo(change)))
        return JSONObject(["text": change.undoneWords])
    }

    /// A time that is still to come, by this machine's clock and zone. A length counts from `after`, if that is later than now.
    func time(_ request: JSONObject) throws -> JSONObject {
        let settings = session.settings
        let start = try max(session.now, request.optional("after") ?? session.now)
        let time = try FutureTime.read(request.required("text"), at: start, with: settings)
        return JSONObject([
            "time": time, "words": settings.zone.time(time, seenFrom: session.now), "in_s": time - session.now,
        ])
    }

    /// What speaks against the slot that has just been moved to that time.
    func pinWarnings(of name: String, at time: Instant) throws -> JSONObject {
        let engine = try session.engine()
        let tracker = try engine.tracker(named: name)
        let slot = engine.slots(of: tracker).first { $0.span.from == time }
        let warnings = slot.map { engine.warnings(about: $0, of: tracker) } ?? []
        return JSONObject(["warnings": warnings])
    }

    func commandID(in request: JSONObject) throws -> String {
        try request.optional("id", as: String.self).map { "app-" + $0.fingerprint } ?? Line.newID()
    }

    /// For what was kept while the device was offline. It sends how long ago that was, since its clock may be wrong.
    func timeOfTap(in request: JSONObject) throws -> Instant? {
        try request.optional("age_s", in: 0...1e9).map { session.now - .seconds(Int($0)) }
    }

    /// A Done that was kept while the device was offline, whether it was the answer to an alert or not. It counts for
    /// nothing if the same has been done at the desk meanwhile.
    private func finish(_ tracker: Tracker, at time: Instant, id: String) throws {
        let zone = session.settings.zone
        let day = zone.day(of: time)
        let mayRecur =
            tracker.opp.goal?.habit.map { $0.period == .day && $0.count > 1 } ?? (tracker.opp.goal == .repeatingTask)
        let isDoneThatDay = tracker.timesDone(in: day..<day.advanced(by: 1), in: zone) > 0
        guard !tracker.isFinished, mayRecur || !isDoneThatDay else { return }
        var line = Command.deed(.done(on: .time(time)), opp: tracker.opp.name).line
        line.id = id
        try session.send(line)
    }

    private func tracker(meantBy request: JSONObject, _ line: Line) throws -> Tracker? {
        let engine = try session.engine()
        if let tracker = engine.trackers.first(where: { $0.key.json == request["key"] }) { return tracker }
        return try line.topic == "do/opp/done" ? line.data?.optional("name").map(engine.tracker(named:)) : nil
    }

    private func lastChange() throws -> Change? { try LedgerReader(at: session.paths.database).lastChange() }
}
