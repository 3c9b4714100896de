import Bus
import Notation
import Text

/// What the plan has learnt of one thing or one place, in words.
package struct Belief: Sendable {
    package enum Subject: Sendable, Equatable {
        case opp(String)
        case place(String)

        package var name: String {
            switch self {
            case .opp(let name), .place(let name): name
            }
        }

        /// Nil stands for all that has been learnt.
        init?(_ data: JSONObject) throws {
            guard let subject = try data.optional("opp").map(Self.opp) ?? data.optional("place").map(Self.place) else {
                guard data["all"] == true else { throw Fault("it needs \"opp\", \"place\" or \"all\"") }
                return nil
            }
            self = subject
        }

        package var data: JSONObject {
            switch self {
            case .opp(let name): JSONObject(["opp": name])
            case .place(let name): JSONObject(["place": name])
            }
        }
    }

    package let subject: Subject
    /// Whole sentences.
    package let sentences: [String]

    package var data: JSONObject { subject.data + JSONObject(["believes": sentences]) }
}

extension Engine {
    /// The things first, and then the places.
    package var beliefs: [Belief] {
        guard let now else { return [] }
        let hours = trackers.filter { $0.opp.isPlanned && !$0.state.plan.trials.isEmpty && !$0.isFinished }.map {
            Belief(subject: .opp($0.opp.name), sentences: hourWords(of: $0.state.plan.trials, name: $0.opp.name))
        }
        let visited = Set(world.stays.all.flatMap(\.places))
        let stays = places.filter { visited.contains($0.name.folded) }.map {
            Belief(subject: .place($0.name), sentences: stayWords(at: $0.name, now: now))
        }
        return hours + stays
    }

    /// What the tasks have taught together, the finished ones among them. A new task starts from this.
    package var beliefAboutTasks: [String] {
        let groups = Dictionary(grouping: trackers.filter { $0.opp.goal?.isTask == true }) { $0.opp.options.list }
        return groups.sorted { ($0.key ?? "") < ($1.key ?? "") }.compactMap { list, tasks in
            guard let usual = UsualHours(tasks.flatMap(\.state.plan.trials)) else { return nil }
            let start = usual.start.clockText
            let end = usual.end.clockText
            return list.map {
                tr(
                    "You usually do the tasks in \"\($0)\" between \(start) and \(end) (\(usual.inside) of \(usual.total) times)."
                )
            }
                ?? tr("You usually do tasks between \(start) and \(end) (\(usual.inside) of \(usual.total) times).")
        }
    }

    private func hourWords(of trials: [Trial], name: String) -> [String] {
        var sentences: [String] = []
        if let usual = UsualHours(trials) {
            sentences.append(
                tr(
                    "You usually do \"\(name)\" between \(usual.start.clockText) and \(usual.end.clockText) (\(usual.inside) of \(usual.total) times)."
                )
            )
        }
        if let bad = UsualHours(hours: trials.filter { !$0.outcome.isYes }.map { $0.quarterOfDay / 4 }) {
            let then = trials.count { bad.contains($0.quarterOfDay) }
            if 3 * bad.inside >= 2 * then {
                sentences.append(
                    tr(
                        "Between \(bad.start.clockText) and \(bad.end.clockText) you mostly let \"\(name)\" go (\(bad.inside) of \(then) times)."
                    )
                )
            }
        }

        return sentences.isEmpty
            ? [tr("No hour stands out yet for \"\(name)\".")] : sentences
    }

    /// A sentence for each set of weekdays that are alike.
    private func stayWords(at name: String, now: Instant) -> [String] {
        let (there, seen) = world.stays.counts(
            at: name, lastFix: world.location?.time.instant ?? now, now: now, in: world.zone)
        var groups: [(hours: [String], days: [String])] = []
        for day in 0..<7 {
            let isUsual = (0..<48).map { half in
                let quarters = [0, 1].map { day * PlanGrid.quartersInDay + 2 * half + $0 }
                // It takes two weeks' sightings to call something usual.
                return quarters.allSatisfy { there[$0] > 1.2 && there[$0] >= 0.6 * seen[$0] }
            }
            let halves = isUsual.indices.filter { isUsual[$0] }.map {
                Interval(from: Instant(seconds: $0 * 1800), to: Instant(seconds: $0 * 1800 + 1800))
            }
            let hours = halves.joined.filter { $0.to - $0.from >= .hours(1) }.map {
                "\(Span.seconds($0.from.seconds).clockText)–\($0.to.seconds == 86400 ? "24:00" : Span.seconds($0.to.seconds).clockText)"
            }
            guard !hours.isEmpty else { continue }
            if let index = groups.firstIndex(where: { $0.hours == hours }) {
                groups[index].days.append(Day.shortWeekdayWords[day])
            } else {
                groups.append((hours, [Day.shortWeekdayWords[day]]))
            }
        }
        let sentences = groups.map {
            tr("On \($0.days.listed(tr("and"))) you are usually at \(name) \($0.hours.listed(tr("and"))).")
        }
        return sentences.isEmpty ? [tr("You have been seen at \(name), but at no usual times yet.")] : sentences
    }

    /// Nil forgets all.
    mutating func forget(learnt subject: Belief.Subject?) throws {
        switch subject {
        case .opp(let name):
            try trackers[index(ofOpp: name)].state.plan.trials = []
        case .place(let name):
            guard places.named(name) != nil else {
                throw OppRefusal.noPlace.fault(name, name.closest(among: places.map(\.name)))
            }
            world.stays.forget(place: name)
        case nil:
            for index in trackers.indices { trackers[index].state.plan.trials = [] }
            world.stays = Stays()
        }
        pace.plannedDay = nil
        stale.add(dependents[.plan])
    }
}
