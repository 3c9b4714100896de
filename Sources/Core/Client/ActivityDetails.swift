import Bus
import Opps
import Pomodoro
import Sentences
import Text

/// What an activity can have in common with a thing to do, in the user's words. Nil leaves one as it is, and an empty text
/// or "none" takes it away.
package struct ActivityDetails {
    package var list: String?
    package var note: String?
    package var deadline: String?
    package var repeats: String?

    package init(list: String?, note: String?, deadline: String?, repeats: String?) {
        self.list = list
        self.note = note
        self.deadline = deadline
        self.repeats = repeats
    }

    package var isEmpty: Bool { [list, note, deadline, repeats].allSatisfy { $0 == nil } }
}

extension Session {
    private static let plainRule = "anytime; until done"

    /// The rule of the activity's thing to do once it has these details. It is empty where it then needs no thing, and nil
    /// if nothing is to change.
    package func rule(ofActivity name: String, with details: ActivityDetails) throws -> String? {
        guard !details.isEmpty else { return nil }
        let engine = try engine()
        func value(_ text: String) -> String? { ["", "none"].contains(text.trimmed.folded) ? nil : text.trimmed }
        func opp(_ rule: String) throws -> Opp { try Opp(name: name, rule: rule, places: engine.places) }
        let namesake = engine.trackers.first { $0.opp.name == name && $0.opp.goal != nil && !$0.isFinished }
        let old =
            try (engine.pomodoroState.lists.openActivity(named: name).flatMap(engine.thing) ?? namesake)?.opp
            ?? opp(Self.plainRule)
        let wasTask = old.goal?.isTask == true
        var timing = old
        switch (details.deadline.flatMap(value), details.repeats.flatMap(value)) {
        case (_?, _?): throw Fault(tr("an activity has a deadline or a repeat, not both"))
        case (let deadline?, nil): timing = try opp("\(wasTask ? old.when : "anytime"); by \(self.deadline(deadline))")
        case (nil, let repeats?): timing = try repeating(repeats, named: name, in: engine)
        case (nil, nil):
            if (wasTask ? details.deadline : details.repeats) != nil { timing = try opp(Self.plainRule) }
        }
        var new = timing
        new.options = old.options
        new.options.goal = timing.options.goal
        if new.goal?.allowsWarning != true { new.options.warning = nil }
        if let list = details.list { new.options.list = try value(list)?.checkedAsName() }
        if let note = details.note { new.options.note = value(note)?.lines.joined(separator: " · ") }
        return try new.rule == Self.plainRule ? "" : opp(new.rule).rule
    }

    /// As the option `by` writes it.
    private func deadline(_ text: String) throws -> String {
        let settings = try engine().settings
        if let day = FutureTime.day(in: text, at: now, in: settings.zone) { return day.description }
        let time = try FutureTime.read(text, at: now, with: settings)
        return "\(settings.zone.day(of: time)) \(settings.zone.time(time))"
    }

    private func repeating(_ text: String, named name: String, in engine: Engine) throws -> Opp {
        let sentence = try Sentence("Something \(text)", in: sentenceContext(places: engine.places))
        let spoken = sentence.question == nil && sentence.title == "Something" ? sentence.rule : nil
        for rule in ["anytime; \(text)", spoken].compactMap(\.self) {
            guard var opp = try? Opp(name: name, rule: rule, places: engine.places), opp.goal?.isTask != true else {
                continue
            }
            if opp.goal == nil, opp.isAnytime { continue }
            opp.options.goal = opp.options.goal ?? .repeatingTask
            return opp
        }
        throw text.json.isNot(tr("a repeat such as every monday, 3 times a week or again 10 days after done"))
    }
}
