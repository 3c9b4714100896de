import Bus
import Notation
import Text

/// Says an Opp back in plain words, so that the user can see how it was understood.
package struct Paraphrase {
    /// It leaves out the radius of a place.
    static let brief = Paraphrase(places: [], units: .metric)

    let places: Places
    let units: Units

    package init(places: Places, units: Units) {
        self.places = places
        self.units = units
    }

    /// The conditions that must all hold, one to an item.
    package func conditions(of opp: Opp) -> [String] {
        words(forEach: opp.condition.conjuncts)
    }

    /// For conditions that must all hold.
    func words(forEach parts: [Condition]) -> [String] {
        parts.indices.map { position in
            if let span = parts[position].onsetSpan(after: parts[..<position].last) {
                return tr("that has begun in the last \(span.spoken)")
            }
            return words(for: parts[position])
        }
    }

    /// How it alerts, one sentence to an item.
    package func behaviour(of opp: Opp) -> [String] {
        let options = opp.options
        var sentences = [opp.goal?.sentence].compactMap(\.self)
        if opp.isPlanned, let length = options.length {
            sentences.append(tr("It takes \(length.spoken), and the plan chooses when to suggest it."))
        } else if opp.neverAsks, opp.goal?.deadline != nil {
            sentences.append(tr("Until its deadline is near, it is only shown in the list of today."))
        } else if opp.neverAsks {
            sentences.append(tr("It gives no alert of its own, and is shown in the list of today."))
        } else if opp.asksDaily, let habit = opp.goal?.habit, habit.period == .day, habit.count > 1 {
            sentences.append(tr("It asks once a day, and again a while after each time that you do it."))
        } else if opp.asksDaily, !options.isOnce {
            let limit = options.atMostEvery.map { tr("It asks at most every \($0.spoken) until it is done.") }
            sentences.append(limit ?? tr("It asks once a day until it is done."))
        } else if options.isOnce {
            sentences.append(tr("It alerts once, then retires."))
        } else if let span = options.repeatEvery, !opp.containsMoment {
            sentences.append(tr("It alerts every \(span.spoken) for as long as that holds."))
        } else if opp.goal == nil || !opp.containsMoment || opp.quietTime > .zero {
            sentences.append(rhythm(of: opp))
        }
        if let length = options.length, opp.isTimed {
            sentences.append(tr("It takes \(length.spoken), which the plan keeps free."))
        }
        sentences += options.preferences.map { tr("It is better if \(words(for: $0.condition)).") }
        if let priority = options.priority {
            sentences.append(priority == .high ? tr("Its priority is high.") : tr("Its priority is low."))
        }
        if let span = options.repeatEvery, opp.containsMoment {
            sentences.append(tr("It repeats every \(span.spoken) until you answer."))
        }
        if let count = options.mostRepeats {
            sentences.append(
                tr(one: "It repeats at most \(count) time.", many: "It repeats at most \(count) times.", for: count))
        }
        if let span = options.warning { sentences.append(tr("It also warns \(span.spoken) before.")) }
        if let day = options.firstDay { sentences.append(tr("It is silent before \(day.description).")) }
        if let span = options.lateness {
            sentences.append(tr("If a reading is missing, it waits up to \(span.spoken) for it."))
        }
        if options.isUntilAccepted { sentences.append(tr("It retires when you accept.")) }
        if options.isUrgent { sentences.append(tr("It does not wait for a Pomodoro or quiet hours.")) }
        if let channels = options.channels {
            sentences.append(tr("It comes by \(channels.map(\.rawValue).listed(tr("and")))."))
        }
        if let note = options.note { sentences.append(tr("The alert says \"\(note)\".")) }
        return sentences
    }

    private func rhythm(of opp: Opp) -> String {
        let pause = opp.quietTime.spoken
        return switch (opp.containsMoment, opp.quietTime == .zero) {
        case (true, true): tr("It alerts each time that happens.")
        case (true, false): tr("It alerts each time that happens, at most every \(pause).")
        case (false, true): tr("It alerts each time that becomes true.")
        case (false, false): tr("It alerts each time that becomes true, at most every \(pause).")
        }
    }

    package func words(for condition: Condition) -> String { words(for: condition, holds: true) }

    private func words(for condition: Condition, holds: Bool) -> String {
        func group(_ inner: Condition) -> String {
            switch inner {
            case .all, .any: "(\(words(for: inner)))"
            case .leaf, .not, .forTheLast, .ahead: words(for: inner)
            }
        }
        switch condition {
        case .not(let inner): return words(for: inner, holds: !holds)
        case .all(let parts), .any(let parts):
            let joined = parts.map(group).joined(separator: " \(condition == .all(parts) ? tr("and") : tr("or")) ")
            return holds ? joined : tr("it is not so that (\(joined))")
        case .forTheLast(let inner, let span, _):
            return holds
                ? tr("\(group(inner)), and that has held for the last \(span.spoken)")
                : tr("it is not so that (\(words(for: condition)))")
        case .ahead(let inner, let extent, let span):
            guard holds else { return tr("it is not so that (\(words(for: condition)))") }
            return extent == .within
                ? tr("\(group(inner)), now or within the next \(span.spoken)")
                : tr("\(group(inner)), and that is expected to hold for the next \(span.spoken)")
        case .leaf(let leaf): return leaf.kind.paraphrase(holds: holds, by: self)
        }
    }

    func itIs(_ phrase: String, holds: Bool) -> String { tr("it is \(phrase.negated(unless: holds))") }

    func youAre(_ phrase: String, holds: Bool) -> String { tr("you are \(phrase.negated(unless: holds))") }

    /// "an event" or "no event", with the text that its title must contain.
    func event(titled title: String?, holds: Bool) -> String {
        let subject = holds ? tr("an event") : tr("no event")
        return title.map { tr("\(subject) with \"\($0)\" in its title") } ?? subject
    }

}

extension Goal {
    fileprivate var sentence: String {
        switch self {
        case .task: tr("It is a task, and stays until it is done.")
        case .chore(let step): tr("It is a chore, and comes again \(step.words) after you have done it.")
        case .habit(let habit): tr("It is a habit: \(habit.spoken).")
        case .repeatingTask: tr("Each time, it stays owed until it is done.")
        }
    }
}
