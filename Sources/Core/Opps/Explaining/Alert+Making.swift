import Bus
import Text

extension Alert {
    private static let oppActions = [Answer.Action.accept, .snooze, .nextTime].map(\.rawValue)

    /// An id from what fired and when, so that the answers in a recording still match in a replay.
    static func id(of subject: String, at time: Instant, serial: Int = 1) -> String {
        "\(time.seconds)-\(subject.fingerprint)\(serial > 1 ? "-\(serial)" : "")"
    }

    /// The alert of an Opp that is about to fire, which gives it its id.
    init(for tracker: Tracker, due: Instant, at now: Instant, in world: World) {
        let opp = tracker.opp
        let finding = tracker.finding(at: now, in: world)
        let explainer = Explainer(world: world, now: now, lastAccepted: tracker.state.lastAccepted)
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
        let summary = reasons.map(\.phrase).withoutRepeats.joined(separator: ", ")
        self.init(
            id: "", kind: Self.oppKind, opp: opp.name, title: opp.name,
            body: [opp.options.note, summary].compactMap { $0 }.joined(separator: "\n"),
            because: reasons.map(\.sentence).withoutRepeats, actions: Self.oppActions)
        addComingWindows(of: tracker, at: now, in: world)
        isUrgent = opp.options.isUrgent
        channels = opp.options.channels
        self.due = isLate ? due : nil
        credit = reasons.lazy.compactMap(\.credit).first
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

extension [String] {
    fileprivate var withoutRepeats: [String] {
        var seen: Set<String> = []
        return filter { seen.insert($0).inserted }
    }
}
