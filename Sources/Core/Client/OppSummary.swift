import Bus
import Opps
import Text

/// How one Opp stands.
package struct OppSummary {
    package let tracker: Tracker
    package let engine: Engine
    package let finding: Finding?
    package let coming: ComingWindows?

    package init(_ tracker: Tracker, in engine: Engine) {
        self.tracker = tracker
        self.engine = engine
        finding = engine.finding(for: tracker)
        coming = engine.comingWindows(of: tracker)
    }

    package var opp: Opp { tracker.opp }
    package var truth: Truth { finding?.truth ?? .unknown }

    package var nextTimes: String {
        guard let coming else { return "-" }
        return coming.windows.first.map { coming.times(of: $0, in: engine.settings.zone) }
            ?? coming.summary(in: engine.settings.zone)
    }

    /// What it is doing, as a word for scripts and as a phrase.
    package var standing: (word: String, text: String) {
        let now = engine.now ?? .never
        func time(_ instant: Instant) -> String { engine.settings.zone.time(instant, seenFrom: now) }
        if let next = tracker.state.firing.repeatAt, tracker.isLive {
            return ("repeating", tr("repeats \(time(next))"))
        }
        for hold in engine.holds(on: tracker) {
            switch hold {
            case .disabled: return (hold.kind, tr("disabled"))
            case .retired: return (hold.kind, tr("retired"))
            case .snoozed(let end): return (hold.kind, tr("snoozed until \(time(end))"))
            case .fired(let fired?): return (hold.kind, tr("fired \(time(fired))"))
            case .quiet(let end): return (hold.kind, tr("quiet until \(time(end))"))
            // These say nothing of the Opp's own state. `opp why` tells of them.
            case .fired(nil), .retiring, .clockRepeats, .focus, .quietHours: continue
            }
        }
        return ("armed", tr("armed"))
    }

    package var data: JSONObject {
        JSONObject([
            "id": tracker.id, "name": opp.name, "when": opp.when, "options": opp.options.texts,
            "enabled": !opp.options.isDisabled,
            "value": truth.json, "state": standing.word, "last_fired": tracker.state.lastFired,
            "last_accepted": tracker.state.lastAccepted, "snoozed_until": tracker.state.firing.snoozedUntil,
            "open_alert": tracker.openAlert, "next": coming?.windows.first.flatMap { coming?.data(of: $0) },
        ])
    }
}
