import Bus
import Text

extension Alert {
    private static let oppActions = [Answer.Action.accept, .snooze, .nextTime].map(\.rawValue)

    /// An id from what fired and when, so that the answers in a recording still match in a replay.
    static func id(of subject: String, at time: Instant, serial: Int = 1) -> String {
        "\(time.seconds)-\(subject.fingerprint)\(serial > 1 ? "-\(serial)" : "")"
    }

    /// What every alert of an Opp has. `summary` follows the Opp's note, and `reasons` are credited.
    init(about opp: Opp, summary: String, because: [String], crediting reasons: [Reason]) {
        self.init(
            id: "", kind: Self.oppKind, opp: opp.name, title: opp.name,
            body: [opp.options.note, summary].compactMap(\.self).joined(separator: "\n"), because: because,
            actions: Self.oppActions)
        isAboutThings = opp.goal != nil
        isUrgent = opp.options.isUrgent
        channels = opp.options.channels
        credit = reasons.compactMap(\.credit).asCredit
    }

    /// The alert of an Opp that is about to fire, which gives it its id.
    init(for tracker: Tracker, due: Instant, at now: Instant, in world: World) {
        let opp = tracker.opp
        let finding = tracker.finding(at: now, in: world)
        let explainer = Explainer(for: tracker, at: now, in: world)
        var reasons = finding.truth == .yes ? explainer.reasons(for: finding) : []
        let isLate = now - due >= Condition.momentLength
        if isLate {
            reasons = [explainer.reason(missedAt: due, of: opp)]
        } else if reasons.isEmpty {
            reasons = [explainer.reason(repeating: tracker)]
        }
        if tracker.state.firing.snoozedUntil != nil, let fired = tracker.state.lastFired {
            // The snooze has kept these from having alerts of their own.
            let moments = opp.condition.leaves.compactMap { $0.kind as? EventMomentCondition }
            reasons += moments.flatMap { $0.reasons(since: fired, by: explainer) }
        }
        let phrases = reasons.prefix(1).map(\.phrase) + reasons.dropFirst().map { $0.laterPhrase ?? $0.phrase }
        let summary = phrases.withoutRepeats.joined(separator: ", ")
        self.init(about: opp, summary: summary, because: reasons.map(\.sentence).withoutRepeats, crediting: reasons)
        addComingWindows(of: tracker, at: now, in: world)
        if let standing = tracker.thingWords(at: now, in: world) { body += "\n" + standing }
        if !tracker.hasNextTime(after: now, in: world) { actions.removeAll { $0 == Answer.Action.nextTime.rawValue } }
        self.due = isLate ? due : nil
    }

    /// The alert of one event, for an `each event` Opp.
    init(for event: EventAlert, of tracker: Tracker, due: Instant, at now: Instant, in world: World) {
        let opp = tracker.opp
        let explainer = Explainer(for: tracker, at: now, in: world)
        let finding = tracker.finding(at: now, in: world)
        let parts = finding.condition.conjuncts.count > 1 && finding.truth == .yes ? finding.parts : []
        let others = parts.filter { !$0.condition.leaves.contains(where: \.isMoment) }.flatMap(explainer.reasons)
        let reasons = [event.reason(by: explainer)] + others
        // The words of a trip are whole sentences, so what follows them must be too.
        let summary =
            event.trip == nil
            ? reasons.map(\.phrase).joined(separator: ", ") : reasons.map(\.sentence).joined(separator: " ")
        self.init(about: opp, summary: summary, because: reasons.map(\.sentence), crediting: reasons)
        self.event = event.key
        self.due = now - due >= Condition.momentLength ? due : nil
    }

    /// One alert for many moments that passed unwatched.
    init(missed: [(opp: Opp, due: Instant)], at now: Instant, in world: World) {
        let explainer = Explainer(world: world, now: now, lastAccepted: nil)
        let inOrder = missed.sorted { $0.due < $1.due }
        let items = inOrder.map { "\($0.opp.name) (\(world.zone.time($0.due, seenFrom: now)))" }
        let more = items.count > 12 ? [tr("and \(items.count - 12) more: see \"opp list\"")] : []
        self.init(
            id: Self.id(of: "\nmissed " + items.joined(), at: now), kind: "missed",
            title: tr("\(missed.count) reminders were missed"), body: (items.prefix(12) + more).joined(separator: "\n"),
            because: inOrder.prefix(100).map {
                "\($0.opp.name): \(explainer.reason(missedAt: $0.due, of: $0.opp).sentence)"
            },
            actions: [Answer.Action.dismiss, .snooze].map(\.rawValue))
        opps = inOrder.prefix(1000).map(\.opp.name)
        due = inOrder.first?.due
    }
}

extension EventAlert {
    fileprivate func reason(by explainer: Explainer) -> Reason {
        let now = explainer.now
        let name = Agenda.Event.label(forTitle: title)
        let time = explainer.at(self.time)
        let phrase =
            switch (isEnd, self.time < now) {
            case (false, false): tr(one: "\(name) begins \(time)", many: "\(name) begin \(time)", for: 1)
            case (true, false): tr(one: "\(name) ends \(time)", many: "\(name) end \(time)", for: 1)
            case (false, true): tr("\(name) began \(time)")
            case (true, true): tr("\(name) ended \(time)")
            }
        guard let trip else { return Reason(phrase, tr("In your calendar, \(phrase).")) }
        let event = location.map { "\(name) (\($0))" } ?? name
        let call = self.time < now ? phrase.capitalised + "." : tr("Leave now for \(event) \(time).")
        let arrival = now + trip.duration
        let delay = arrival > self.time ? tr("You would be there \(explainer.at(arrival)).") : nil
        let text = [call, trip.sentence, delay].compactMap(\.self).joined(separator: " ")
        return Reason(text, text, credit: trip.attribution)
    }
}

extension Tracker {
    /// Whether there can be a time after the present window. Skip on a task whose day is over would lose it.
    fileprivate func hasNextTime(after now: Instant, in world: World) -> Bool {
        guard let lastDay = opp.condition.lastDay, lastDay < world.zone.day(of: now).advanced(by: 366) else {
            return true
        }
        let present = opp.firstChance(from: now, in: world)
        let isAtMoment = present.map { $0.from == now && $0.to <= now + Condition.momentLength } ?? false
        guard let present, isAtMoment || opp.condition.inputs.allSatisfy(\.needsNoReading), present.from == now else {
            return present != nil
        }
        return opp.firstChance(from: opp.asksDaily ? world.midnight(after: now) : present.to, in: world) != nil
    }
}
