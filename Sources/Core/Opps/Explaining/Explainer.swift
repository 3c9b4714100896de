import Bus
import Notation
import Text

/// Puts into words why conditions have the values that they have.
struct Explainer {
    let world: World
    let now: Instant
    let lastAccepted: Instant?

    /// The readings that give a finding its value. A part that pulls the other way is left out.
    func reasons(for finding: Finding) -> [Reason] {
        let holds = finding.truth == .yes
        switch finding.condition {
        case .all where holds:
            return finding.parts.indices.flatMap { reasons(forPart: $0, of: finding) }
        case .all, .any:
            return finding.parts.filter { $0.truth == finding.truth }.flatMap(reasons)
        case .not:
            return finding.parts.flatMap(reasons)
        case _ where finding.truth == .unknown: return []
        case .forTheLast(let inner, let span, _):
            let present = finding.parts.flatMap(reasons)
            let what = holds && !present.isEmpty ? present.map(\.phrase).joined(separator: ", ") : inner.description
            let sentence =
                holds
                ? tr("\"\(inner)\" has held for the last \(span.spoken).")
                : tr("\"\(inner)\" has not held for the last \(span.spoken).")
            let phrase = tr("\(what) for the last \(span.spoken)").negated(unless: holds)
            let until = finding.decidedAt.map { " " + tr("It was false until \(time($0)).") } ?? ""
            return [Reason(phrase, sentence + until, credit: present.lazy.compactMap(\.credit).first)]
        case .ahead(let inner, let extent, let span):
            return reasons(for: finding, ahead: inner, extent, span)
        case .leaf(let leaf):
            return leaf.kind.reason(holds: holds, by: self).map { [$0] } ?? []
        }
    }

    /// "dry, not dry for the last 1 h" would contradict itself, so an onset is told as "dry, since 12:15".
    private func reasons(forPart position: Int, of whole: Finding) -> [Reason] {
        let part = whole.parts[position]
        let own = reasons(for: part)
        guard part.condition.onsetSpan(after: whole.parts[..<position].last?.condition) != nil,
            let start = part.parts[0].decidedAt
        else { return own }
        return own.map { Reason(tr("since \(time(start))"), $0.sentence, credit: $0.credit) }
    }

    private func reasons(for finding: Finding, ahead inner: Condition, _ extent: Condition.Extent, _ span: Span)
        -> [Reason]
    {
        let holds = finding.truth == .yes
        let credit = world.credit(for: [inner], at: now)
        let words = inner.words
        let noun = inner.leaf?.kind.noun ?? words
        let phrase: String
        let sentence: String
        if let change = finding.decidedAt.map({ time(max($0, now)) }) {
            phrase = holds ? tr("\(noun) expected from \(change)") : tr("\(words) only until \(change)")
            sentence =
                holds
                ? tr("\"\(inner)\" is expected to hold from \(change).")
                : tr("\"\(inner)\" is expected to hold only until \(change).")
        } else if holds != (extent == .throughout) {
            return finding.parts.flatMap(reasons)
        } else if holds {
            phrase = tr("\(words) for the next \(span.spoken)")
            sentence = tr("\"\(inner)\" is expected to hold for the next \(span.spoken).")
        } else {
            phrase = tr("\(noun) not expected within \(span.spoken)")
            sentence = tr("\"\(inner)\" is not expected within the next \(span.spoken).")
        }
        return [Reason(phrase, sentence, credit: credit)]
    }

    func reason(missedAt due: Instant, of opp: Opp) -> Reason {
        Reason(
            tr("late: it was due \(time(due))"),
            tr("It was due \(time(due)) (\(opp.when)), when no alert could be given."))
    }

    /// Why a moment alerts again after it has passed.
    func reason(repeating tracker: Tracker) -> Reason {
        let opp = tracker.opp
        // The first release quoted the WHEN, and a replay of its Opps gives the same bytes.
        let when = opp.goal == nil ? opp.when : Paraphrase.brief.headline(of: opp, on: world.zone.day(of: now))
        if tracker.state.turn.isPostponed {
            return Reason(tr("postponed until now"), tr("You postponed it until now."))
        }
        return tracker.state.firing.snoozedUntil != nil
            ? Reason(tr("snoozed: \(when)"), tr("The earlier alert (\(when)) was snoozed."))
            : Reason(tr("not answered yet: \(when)"), tr("The earlier alert (\(when)) was not answered yet."))
    }

    func time(_ instant: Instant) -> String { world.zone.time(instant, seenFrom: now) }

    /// "at 14:00" for a time of today, and the day with the time for another.
    func at(_ instant: Instant) -> String {
        world.zone.day(of: instant) == world.zone.day(of: now) ? tr("at \(time(instant))") : time(instant)
    }

    var units: Units { world.settings.units }

    /// Says what day it is.
    var today: Reason { .itIs(world.zone.day(of: now).longWords) }

    func reason(calendarHas event: Agenda.Event) -> Reason {
        let phrase =
            event.start > now ? "\(event.label) \(at(event.start))" : tr("\(event.label) until \(time(event.end))")
        return Reason(phrase, tr("Your calendar has \(phrase)."))
    }

    /// "open until 21:00". Nil if the hours do not say.
    func opening(by hours: String?) -> String? {
        guard let timeline = hours.flatMap(OpeningHours.init)?.timeline(from: now, by: world.almanac) else {
            return nil
        }
        let verdict = timeline.verdict(at: now)
        guard let isOpen = verdict.truth.value else { return nil }
        let word = isOpen ? tr("open") : tr("closed")
        return verdict.until < timeline.span.to ? tr("\(word) until \(time(verdict.until))") : word
    }

}

extension Condition {
    /// A few words for it, for the middle of a phrase.
    fileprivate var words: String {
        switch self {
        case .leaf(let leaf): leaf.kind.words
        case .not(let inner) where inner.leaf != nil: inner.words.negated(unless: false)
        case .all(let parts) where parts.allSatisfy({ $0.children.count < 2 }): parts.map(\.words).listed(tr("and"))
        case .not, .all, .any, .forTheLast, .ahead: description
        }
    }
}

extension Engine {
    /// How an Opp's conditions stand at the engine's present time.
    package func finding(for tracker: Tracker) -> Finding? {
        now.map { tracker.finding(at: $0, in: world) }
    }

    package func reasons(for finding: Finding, of tracker: Tracker) -> [Reason] {
        now.map { Explainer(for: tracker, at: $0, in: world).reasons(for: finding) }
            ?? []
    }
}

extension Explainer {
    init(for tracker: Tracker, at now: Instant, in world: World) {
        self.init(world: world, now: now, lastAccepted: tracker.state.lastAccepted)
    }
}
