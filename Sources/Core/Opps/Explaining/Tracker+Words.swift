import Bus
import Text
import Zones

/// How a thing to do stands, each as a sentence.
extension Tracker {
    /// Its deadline, its count or when it was last done. Nil if there is nothing of the kind to say.
    func thingWords(at now: Instant, in world: World) -> String? {
        let today = world.zone.day(of: now)
        switch opp.goal {
        case nil, .repeatingTask:
            return nil
        case .task:
            return deadlineWords(at: now, in: world)
        case .chore:
            return state.progress.lastDone.map { tr("Last done: \(world.zone.day(of: $0).words(seenFrom: today)).") }
        case .habit(let habit):
            return habit.words(done: timesDone(in: habit.days(around: today), in: world.zone)) + "."
        }
    }

    func deadlineWords(at now: Instant, in world: World) -> String? {
        guard let deadline = opp.goal?.deadline else { return nil }
        let words = deadline.words(seenFrom: world.zone.day(of: now))
        return deadline.end(in: world.zone) <= now ? tr("It was due \(words).") : tr("Due \(words).")
    }

    /// The time that a repeating task warns of.
    func comingWords(at now: Instant, in world: World) -> String {
        let time = warnedOccasion(at: now, in: world) ?? now
        let day = world.zone.day(of: time).dateWords(seenFrom: world.zone.day(of: now))
        return tr("Coming up: \(opp.containsMoment ? tr("\(day) at \(world.zone.time(time))") : day).")
    }

    func overdueWords(at now: Instant, in world: World) -> String {
        if let deadline = opp.goal?.deadline, deadline.end(in: world.zone) <= now {
            return deadlineWords(at: now, in: world) ?? ""
        }
        guard let day = opp.condition.lastDay else { return tr("Its time has passed.") }
        let asked = state.turn.since.flatMap {
            opp.containsMoment && world.zone.day(of: $0) == day ? world.zone.time($0) : nil
        }
        let words = day.words(seenFrom: world.zone.day(of: now))
        return tr("It was due \(asked.map { tr("\(words) at \($0)") } ?? words).")
    }

    func owedWords(at now: Instant, in world: World) -> String {
        let since = state.turn.since ?? now
        let today = world.zone.day(of: now)
        let day = world.zone.day(of: since)
        return tr("Still to do since \(day == today ? world.zone.time(since) : day.words(seenFrom: today)).")
    }
}

extension Engine {
    /// What a Done has brought about: a habit's count, and when the thing is next to be done.
    package func wordsAfterDone(of tracker: Tracker) -> [String] {
        guard let now, !tracker.isFinished else { return [] }
        let count = tracker.opp.goal?.habit == nil ? nil : tracker.thingWords(at: now, in: world)
        let sentences = holds(on: tracker).compactMap { hold -> String? in
            switch hold {
            case .notOpen(let start):
                tr("Open again: \(world.zone.day(of: start).words(seenFrom: world.zone.day(of: now))).")
            case .doneAhead: hold.sentence(of: tracker.opp, at: now, in: world.zone)
            default: nil
            }
        }
        return [count].compactMap(\.self) + sentences
    }

    /// A thing's deadline, its count or when it was last done, and when its deadline will next be told of.
    package func standingWords(of tracker: Tracker) -> [String] {
        guard let now, !tracker.isFinished else { return [] }
        let standing =
            isOverdue(tracker) ? tracker.overdueWords(at: now, in: world) : tracker.thingWords(at: now, in: world)
        return [standing, deadlineWords(of: tracker)].compactMap(\.self)
    }

    /// Nil unless a `due` alert is still to come.
    package func deadlineWords(of tracker: Tracker) -> String? {
        guard let now, let due = nextDue(of: tracker) else { return nil }
        let time = world.zone.weekdayAndTime(due, seenFrom: now)
        return tracker.opp.warnsOfEachTime
            ? tr("The next warning: \(time).") : tr("The next alert about the deadline: \(time).")
    }
}
