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
        let state = tracker.state
        let now = engine.now ?? .never
        func time(_ instant: Instant) -> String { engine.settings.zone.time(instant, seenFrom: now) }
        if opp.options.isDisabled { return ("disabled", tr("disabled")) }
        if let end = state.snoozedUntil, end > now { return ("snoozed", tr("snoozed until \(time(end))")) }
        if let next = state.repeatAt { return ("repeating", tr("repeats \(time(next))")) }
        if !tracker.isLive { return ("retired", tr("retired")) }
        if !state.isArmed, state.snoozedUntil == nil, let fired = state.lastFired {
            return ("fired", tr("fired \(time(fired))"))
        }
        if let end = tracker.quietUntil, end > now, state.snoozedUntil == nil {
            return ("quiet", tr("quiet until \(time(end))"))
        }
        return ("armed", tr("armed"))
    }

    package var data: JSONObject {
        JSONObject([
            "name": opp.name, "when": opp.when, "options": opp.options.texts, "enabled": !opp.options.isDisabled,
            "value": truth.json, "state": standing.word, "last_fired": tracker.state.lastFired,
            "last_accepted": tracker.state.lastAccepted, "snoozed_until": tracker.state.snoozedUntil,
            "open_alert": tracker.openAlert, "next": coming?.windows.first.flatMap { coming?.data(of: $0) },
        ])
    }
}
