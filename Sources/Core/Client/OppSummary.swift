import Bus
import Opps
import Text

/// How one Opp stands.
package struct OppSummary {
    package let tracker: Tracker
    package let engine: Engine
    package let finding: Finding?
    package let coming: ComingWindows?

    /// Whether its dates have passed.
    private let isExpired: Bool
    /// When the clock next lets it alert, if that is past the week that `coming` has.
    private let farChance: Instant?

    package init(_ tracker: Tracker, in engine: Engine) {
        self.tracker = tracker
        self.engine = engine
        finding = engine.finding(for: tracker)
        let coming = engine.comingWindows(of: tracker)
        let isRuledOut = coming.map { $0.windows.isEmpty && $0.unknownFrom == nil } ?? false
        let chance = isRuledOut ? engine.firstChance(of: tracker) : nil
        self.coming = coming
        farChance = chance.flatMap { $0 >= (coming?.timeline.span.to ?? .never) ? $0 : nil }
        isExpired = isRuledOut && chance == nil && engine.isExpired(tracker.opp)
    }

    /// Its first window, its next date, or why there is neither. Nil if it cannot alert, or gives no alert of its own.
    package var nextWords: String? {
        guard let coming, !opp.neverAsks || farChance != nil else { return nil }
        let zone = engine.settings.zone
        if let farChance { return zone.day(of: farChance).words(seenFrom: zone.day(of: coming.timeline.span.from)) }
        return isExpired ? tr("never again") : coming.summary(in: zone)
    }

    package var slots: [PlannedSlot] { engine.slots(of: tracker) }
    package var opp: Opp { tracker.opp }
    package var truth: Truth { finding?.truth ?? .unknown }

    package var nextTimes: String {
        if opp.isPlanned { return slots.first?.times(seenFrom: engine.now ?? .never, in: engine.settings.zone) ?? "-" }
        return coming.flatMap { coming in coming.windows.first.map { coming.times(of: $0, in: engine.settings.zone) } }
            ?? nextWords ?? "-"
    }

    /// What it is doing, as a word for scripts and as a phrase.
    package var standing: (word: String, text: String) {
        let now = engine.now ?? .never
        func time(_ instant: Instant) -> String { engine.settings.zone.time(instant, seenFrom: now) }
        if let next = tracker.state.firing.repeatAt, tracker.isLive {
            return ("repeating", tr("repeats \(time(next))"))
        }
        if !opp.options.isDisabled {
            if engine.isOverdue(tracker) { return ("overdue", tr("overdue")) }
            if tracker.state.turn.isOwed, tracker.state.firing.snoozedUntil == nil { return ("owed", tr("owed")) }
        }
        if isExpired, tracker.state.firing.snoozedUntil == nil { return ("expired", tr("expired")) }
        if tracker.isLive, !engine.isOpen(tracker) { return ("not-open", tr("done for now")) }
        for hold in engine.holds(on: tracker) {
            switch hold {
            case .disabled: return (hold.kind, tr("disabled"))
            case .retired: return (hold.kind, tr("retired"))
            case .snoozed(let end): return (hold.kind, tr("snoozed until \(time(end))"))
            case .fired(let fired?): return (hold.kind, tr("fired \(time(fired))"))
            case .quiet where opp.isPlanned: continue
            case .quiet(let end): return (hold.kind, tr("quiet until \(time(end))"))
            case .finished: return (hold.kind, tr("done"))
            case .postponed(let end): return (hold.kind, tr("postponed until \(time(end))"))
            case .notStarted: return (hold.kind, tr("not started"))
            case .skipsNext: return (hold.kind, tr("skips the next"))
            case .doneAhead: return (hold.kind, tr("done ahead"))
            case .planned(let start): return start == nil ? ("open", tr("to do")) : (hold.kind, tr("planned"))
            case .neverAsks: return ("open", tr("to do"))
            // These say nothing of the Opp's own state. `opp why` tells of them.
            case .fired(nil), .retiring, .clockRepeats, .focus, .quietHours, .notOpen, .wakingHours, .newDay: continue
            }
        }
        return ("armed", tr("waiting"))
    }

    package var data: JSONObject {
        JSONObject([
            "id": tracker.id, "name": opp.name, "when": opp.when, "options": opp.options.texts,
            "enabled": !opp.options.isDisabled,
            "value": truth.json, "state": standing.word, "last_fired": tracker.state.lastFired,
            "last_accepted": tracker.state.lastAccepted, "snoozed_until": tracker.state.firing.snoozedUntil,
            "open_alert": tracker.openAlert, "next": coming?.windows.first.flatMap { coming?.data(of: $0) },
            "next_day": farChance.map(engine.settings.zone.day(of:)), "kind": opp.goal?.kind, "list": opp.options.list,
            "open": opp.goal.map { _ in engine.isOpen(tracker) },
            "due": opp.goal?.deadline?.end(in: engine.settings.zone),
            "last_done": tracker.state.progress.lastDone, "length_s": opp.options.length,
            "priority": opp.options.priority,
            "slots": opp.isPlanned ? slots.map(\.data) : nil,
        ])
    }
}
