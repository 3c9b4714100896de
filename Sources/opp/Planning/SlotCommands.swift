import Bus
import Client
import Commands
import Daemon
import Opps
import Text

extension Subcommand {
    private static var slotFlag: Usage.Flag {
        .init("--slot TIME", tr("the slot on this day or at this time, in place of the next"))
    }

    static let move = Subcommand(
        Usage(
            "opp move", operands: "NAME TIME...", summary: tr("Move a slot to a time of your own, where it stays"),
            flags: [slotFlag] + .usual,
            details: tr("TIME is such as 18:00 or thu 07:30. A day alone means the best time on that day.") + " "
                + partOfName,
            examples: ["opp move run 18:00", "opp move run sat --slot thu"])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.foreseeingEngine()
        let (name, time) = try arguments.nameAndTime { text -> Deed.DayOrTime in
            if let day = FutureTime.day(in: text, at: session.now, in: engine.settings.zone) { return .day(day) }
            return try .time(FutureTime.read(text, at: session.now, with: engine.settings))
        }
        try session.pin(engine.tracker(matching: name), at: time, slot: arguments["--slot"])
    }

    static let pin = Subcommand(
        Usage(
            "opp pin", operands: "NAME...", summary: tr("Keep a slot where it is"), flags: [slotFlag] + .usual,
            details: partOfName, examples: ["opp pin run", "opp pin run --slot sat"])
    ) { arguments in
        let session = Session(arguments)
        let tracker = try session.engine().tracker(matching: arguments.phrase)
        try session.pin(tracker, at: nil, slot: arguments["--slot"])
    }

    static let unpin = Subcommand(
        Usage(
            "opp unpin", operands: "NAME...", summary: tr("Leave all its times to the plan again"), flags: .usual,
            details: partOfName, examples: ["opp unpin run"])
    ) { arguments in
        let session = Session(arguments)
        let name = try session.engine().tracker(matching: arguments.phrase).opp.name
        try session.send(.deed(.unpin, opp: name))
        try session.reportSlots(of: name, after: tr("The plan chooses the times of \"\(name)\" again."))
    }

    static let notToday = Subcommand(
        Usage(
            "opp not-today", operands: "NAME...", summary: tr("Have the plan find another day for something"),
            flags: .usual, details: partOfName, examples: ["opp not-today run"])
    ) { arguments in
        let session = Session(arguments)
        let name = try session.engine().tracker(matching: arguments.phrase).opp.name
        try session.send(.deed(.notToday, opp: name))
        try session.reportSlots(of: name, after: tr("\"\(name)\" will not be suggested today."))
    }
}

extension Session {
    /// `slot` is the user's words for the slot that is meant.
    fileprivate func pin(_ tracker: Tracker, at time: Deed.DayOrTime?, slot: String?) throws {
        let name = tracker.opp.name
        let before = try engine().slots(of: tracker)
        let chosen = try slot.map { try start(ofSlot: $0, among: before, of: name) }
        // With no evaluator running, the plan that was shown is not stored, so the time itself is sent.
        let shown = (chosen ?? before.first?.span.from).map(Deed.DayOrTime.time)
        try send(.deed(.pin(at: time ?? shown, from: chosen), opp: name))
        let engine = try engine()
        let zone = engine.settings.zone
        let pins = try engine.slots(of: engine.tracker(named: name)).filter(\.isPinned)
        let new = pins.first { !before.contains($0) } ?? pins.first { $0.span.from == chosen } ?? pins.first
        guard let new else { return try reportSlots(of: name, after: tr("\"\(name)\" is suggested now.")) }
        let warnings = try engine.warnings(about: new, of: engine.tracker(named: name))
        let sentences = [tr("\"\(name)\" is pinned: \(new.times(seenFrom: now, in: zone)).")] + warnings
        try reportSlots(of: name, after: sentences.joined(separator: " "), but: new)
    }

    private func start(ofSlot text: String, among slots: [PlannedSlot], of name: String) throws -> Instant {
        let settings = try engine().settings
        let day = FutureTime.day(in: text, at: now, in: settings.zone)
        let time = try day == nil ? FutureTime.read(text, at: now, with: settings) : nil
        let slot = slots.first { settings.zone.day(of: $0.span.from) == day || (time.map($0.span.contains) ?? false) }
        guard let slot else { throw OppRefusal.noSlot.fault(name) }
        return slot.span.from
    }

    /// Says what has been done, and how the thing's plan then stands.
    func reportSlots(of name: String, after done: String, but told: PlannedSlot? = nil, adding more: JSONObject = [:])
        throws
    {
        let engine = try engine()
        let choice = try engine.slotChoice(of: engine.tracker(named: name))
        let slots = choice?.slots ?? []
        let times = slots.filter { $0 != told }.prefix(3).map {
            engine.settings.zone.weekdayAndTime($0.span.from, seenFrom: now)
        }
        let rest = told == nil ? PlannedSlot.sentence(for: times) : tr("Also \(times.listed(tr("and"))).")
        try report(
            [done, times.isEmpty ? nil : rest, choice?.shortfall].compactMap(\.self).joined(separator: " "),
            JSONObject(["name": name, "slots": slots.map(\.data), "does_not_fit": choice?.shortfall]) + more)
    }
}
