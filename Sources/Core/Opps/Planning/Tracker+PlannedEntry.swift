import Bus
import Text

extension Tracker {
    /// How a planned Opp stands in the list of today. Nil if it is done for all of `span`.
    func plannedEntry(_ start: TodayEntry, over span: Interval, in outlook: Outlook) -> TodayEntry? {
        let world = outlook.world
        let now = span.from
        let all = slots(in: world.zone)
        let asking = openSuggestion(at: now)
        let isOverdue = isOverdue(at: now, in: world)
        var entry = start
        entry.slots = all.filter { $0.span.from < span.to }
        entry.span = asking ?? entry.slots.first?.span
        guard
            entry.span != nil || isOverdue || entry.isDueSoon == true
                || (silentUntil(after: now, in: world) ?? now) < span.to
        else { return nil }
        entry.state = entry.span == nil ? .waiting : .planned
        if state.turn.isOwed, asking == nil { entry.state = .owed }
        if isOverdue {
            entry.state = .overdue
            entry.because = [overdueWords(at: now, in: world)]
        }
        if let first = entry.span {
            let day =
                world.zone.day(of: first.from) == outlook.grid.today
                ? world.zone.time(first.from) : world.zone.weekdayAndTime(first.from, seenFrom: now)
            entry.timeWords = "\(day)–\(world.zone.time(first.to))"
        }
        let others = entry.slots.dropFirst(asking == nil ? 1 : 0).prefix(6).map {
            world.zone.time($0.span.from, seenFrom: now)
        }
        let later = entry.span == nil ? all.first : nil
        let shortfall = shortfallWords(in: outlook)
        entry.isForLater = later != nil && entry.state == .waiting && entry.isDueSoon != true
        let remarks = [
            asking.map { _ in tr("It is waiting for your answer.") },
            others.isEmpty ? nil : tr("Also \(others.listed(tr("and")))."),
            later.flatMap { PlannedSlot.sentence(for: [world.zone.weekdayAndTime($0.span.from, seenFrom: now)]) },
            entry.slots.first.flatMap { pinWords(for: $0, in: outlook) }, shortfall,
        ]
        entry.because += remarks.compactMap(\.self)
        entry.because += holds(at: now, in: world).filter(\.isWorthTelling).compactMap {
            $0.sentence(of: opp, at: now, in: world.zone)
        }
        return entry
    }

    /// Why it lacks a slot: it will not fit, or it waits for what cannot be foreseen.
    func shortfallWords(in outlook: Outlook) -> String? {
        if let words = missingReadingWords { return words }
        guard let shortfall = Shortfall(of: self, in: outlook) else { return nil }
        if let words = shortfall.words { return words }
        if state.turn.daysOff.contains(outlook.grid.today) { return tr("You have let it go for today.") }
        let unsure = opp.condition.conjuncts.filter(\.isChancy)
        guard !unsure.isEmpty, state.plan.isWatching || state.plan.slots.isEmpty else { return nil }
        return tr("It is suggested when \(unsure.map(Paraphrase.brief.words(for:)).listed(tr("and"))).")
    }

    func pinWords(for slot: PlannedSlot, in outlook: Outlook) -> String? {
        guard slot.isPinned else { return nil }
        let clash = Prospect(of: self, in: outlook).clash(at: max(slot.span.from, outlook.now))
        return [tr("You chose this time."), clash].compactMap(\.self).joined(separator: " ")
    }
}
