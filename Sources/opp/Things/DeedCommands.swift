import Bus
import Client
import Commands
import Daemon
import Opps
import Pomodoro
import Text

extension Subcommand {
    static var partOfName: String { tr("NAME may be any part of the name that is unique.") }

    static let done = Subcommand(
        Usage(
            "opp done", operands: "NAME...", summary: tr("Say that you have done something"),
            flags: [.init("--on DAY", tr("on an earlier day: yesterday, a weekday or a date"))] + .usual,
            details: partOfName + " " + tr("It is an Opp or an activity, and needs no open alert."),
            examples: ["opp done run", "opp done filter --on yesterday"])
    ) { arguments in
        let session = Session(arguments)
        // Finding the thing needs no readings.
        let engine = try session.savedEngine()
        let zone = engine.settings.zone
        let day = try arguments.value("--on") { try PastTime.day($0, at: session.now, in: zone) }
        switch try engine.thing(matching: arguments.phrase) {
        case .opp(let tracker):
            try session.markDone(tracker.opp.name, on: day)
        case .activity(let activity):
            guard day == nil else { throw arguments.wrong(tr("--on is for Opps; an activity is done now")) }
            try session.send(.pomodoroState(.finish(name: activity.name)))
            try session.report(tr("\"\(activity.name)\" is done."), JSONObject(["name": activity.name, "done": true]))
        }
    }

    static let undo = Subcommand(
        Usage(
            "opp undo", operands: "[NAME...]", summary: tr("Take back your last change"), flags: .usual,
            details: tr(
                "Each time, it goes one change further back. With NAME, it takes back the last time that this was done."
            )
                + " " + partOfName,
            examples: ["opp undo", "opp undo run"])
    ) { arguments in
        let session = Session(arguments)
        guard !arguments.operands.isEmpty else {
            let (text, data) = try session.undo()
            return try session.report(text, data)
        }
        let thing = try session.engine().thing(
            matching: arguments.phrase, isLikely: \.hasBeenDone)
        switch thing {
        case .opp:
            try session.send(.deed(.undo, opp: thing.name))
        case .activity(let activity):
            guard thing.hasBeenDone else { throw OppRefusal.neverDone.fault(thing.name) }
            try session.send(.pomodoroState(.move(name: thing.name, to: activity.list, position: nil)))
        }
        try session.report(
            tr("Undone: marking \(thing.name.quoted) as done."),
            JSONObject(["undone": "done", "names": [thing.name], "count": 1]))
    }

    static let skip = Subcommand(
        Usage(
            "opp skip", operands: "NAME...", summary: tr("Let this one go, without doing it"), flags: .usual,
            details: tr("It lets go what is owed or is asking now, and otherwise the next alert.") + " " + partOfName,
            examples: ["opp skip bins"])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let tracker = try engine.tracker(matching: arguments.phrase)
        let name = tracker.opp.name
        // It has no alert to skip, so it is the day that is let go.
        if tracker.opp.neverAsks, engine.isOpen(tracker) {
            return try session.postpone(
                tracker, until: FutureTime.read("tomorrow", at: session.now, with: engine.settings))
        }
        let asking = tracker.openAlert.flatMap {
            tracker.alertsOnShow.contains($0) && tracker.opp.goal != nil ? $0 : nil
        }
        if asking != nil, !tracker.state.turn.isOwed {
            try session.send(.answer(Answer(target: .opp(name: name), action: .nextTime)))
        } else {
            try session.send(.deed(.skip, opp: name))
        }
        let isPresent = asking != nil || tracker.state.turn.isOwed
        if tracker.opp.isPlanned {
            let slot = isPresent ? nil : engine.slots(of: tracker).first
            let times = slot?.times(seenFrom: session.now, in: engine.settings.zone)
            let done = times.map { tr("\"\(name)\" gives up its slot \($0).") }
            return try session.reportSlots(
                of: name,
                after: done
                    ?? (isPresent ? tr("\"\(name)\" is skipped this time.") : tr("\"\(name)\" has no slot to skip.")),
                adding: JSONObject(["skipped": isPresent ? "this" : "next"]))
        }
        var text = isPresent ? tr("\"\(name)\" is skipped this time.") : tr("\"\(name)\" will skip its next alert.")
        if tracker.opp.goal?.isTask == true { text += " " + tr("A task stays until it is done or removed.") }
        try session.report(
            text,
            JSONObject(["name": name, "skipped": isPresent ? "this" : "next"]))
    }

    static let postpone = Subcommand(
        Usage(
            "opp postpone", operands: "NAME TIME...", summary: tr("Put something off until later"), flags: .usual,
            details: tr(
                "TIME is such as 2h, 9am, tomorrow, fri 14:00, next week or 2027-03-14. A day means the start of its waking hours. A deadline stays as it is."
            )
                + " " + partOfName,
            examples: ["opp postpone tax tomorrow", "opp postpone filter next week"])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let (name, end) = try arguments.nameAndTime { try FutureTime.read($0, at: session.now, with: engine.settings) }
        try session.postpone(engine.tracker(matching: name), until: end)
    }
}

extension Arguments {
    /// Splits the operands. The name ends where the rest is a time.
    func nameAndTime<Time>(_ read: (String) throws -> Time) throws -> (name: String, time: Time) {
        func time(from index: Int) throws -> Time { try read(operands[index...].joined(separator: " ")) }
        let split = operands.indices.dropFirst().first { (try? time(from: $0)) != nil } ?? 1
        return try (operands[..<split].joined(separator: " "), checking { try time(from: split) })
    }
}

extension Session {
    /// Marks an Opp as done, and says how it then stands.
    func markDone(_ name: String, on day: Day?, adding more: JSONObject = [:]) throws {
        try send(.deed(.done(on: day.map(Deed.DayOrTime.day)), opp: name))
        let engine = try engine()
        let today = engine.settings.zone.day(of: now)
        let tracker = try engine.tracker(named: name)
        let first = day.map { tr("\"\(name)\" was done \($0.words(seenFrom: today)).") } ?? tr("\"\(name)\" is done.")
        let doneDay = day ?? today
        let times = tracker.timesDone(in: doneDay..<doneDay.advanced(by: 1), in: engine.settings.zone)
        let isDoubtful = times > 1 && tracker.opp.goal != nil && tracker.opp.goal?.habit?.period != .day
        let doubt = isDoubtful ? [tr("That makes \(times) times on one day; \"opp undo\" takes this one back.")] : []
        try report(
            ([first] + engine.wordsAfterDone(of: tracker) + doubt).joined(separator: " "),
            JSONObject(["name": name, "done": true, "on": day ?? today, "open": engine.isOpen(tracker)]) + more)
    }

    func postpone(_ tracker: Tracker, until end: Instant) throws {
        let opp = tracker.opp
        let isEarlier =
            try opp.containsMoment && tracker.state.lastFired == nil && (engine().firstChance(of: tracker) ?? end) > end
        try send(.deed(.postpone(until: .time(end)), opp: opp.name))
        let zone = try engine().settings.zone
        var text = tr("\"\(opp.name)\" is postponed until \(zone.time(end, seenFrom: now)).")
        if let deadline = opp.goal?.deadline, deadline.end(in: zone) <= end {
            text += " " + tr("Its deadline stays: \(deadline.words(seenFrom: zone.day(of: now))).")
            if TaskKey.isForeign(tracker.key) {
                text += " " + tr("If it is synced with a task list, the deadline moves with it at the next sync.")
            }
        }
        if isEarlier {
            text += " " + tr("It will alert then, which is before its own time. \"opp undo\" takes that back.")
        }
        try report(text, JSONObject(["name": opp.name, "until": end]))
    }
}
