import Bus
import Daemon
import Opps
import Text

/// How one Opp is shown.
struct OppView {
    private let tracker: Tracker
    private let engine: Engine
    private let session: Session
    private let finding: Finding?
    private let prospect: Prospect?

    init(_ tracker: Tracker, engine: Engine, session: Session) {
        self.tracker = tracker
        self.engine = engine
        self.session = session
        finding = engine.finding(for: tracker)
        prospect = engine.prospect(of: tracker)
    }

    init(named name: String, in session: Session) throws {
        let engine = try session.engine(foreseeing: { [try $0.tracker(named: name).opp] })
        try self.init(engine.tracker(named: name), engine: engine, session: session)
    }

    private var opp: Opp { tracker.opp }
    var truth: Truth { finding?.truth ?? .unknown }

    var nextTimes: String {
        guard let prospect else { return "-" }
        return prospect.windows.first.map { prospect.times(of: $0, in: engine.settings.zone) }
            ?? prospect.summary(in: engine.settings.zone)
    }

    /// What it is doing, as a word for scripts and as a phrase.
    var standing: (word: String, text: String) {
        let state = tracker.state

        if opp.options.isDisabled { return ("disabled", tr("disabled")) }
        if let end = state.snoozedUntil, end > session.now { return ("snoozed", tr("snoozed until \(time(end))")) }
        if let next = state.repeatAt { return ("repeating", tr("repeats \(time(next))")) }
        if !tracker.isLive { return ("retired", tr("retired")) }
        if !state.isArmed, state.snoozedUntil == nil, let fired = state.lastFired {
            return ("fired", tr("fired \(time(fired))"))
        }
        if let end = tracker.quietUntil, end > session.now, state.snoozedUntil == nil {
            return ("quiet", tr("quiet until \(time(end))"))
        }
        return ("armed", tr("armed"))
    }

    var json: JSONObject {
        JSONObject([
            "name": opp.name, "when": opp.when, "options": opp.options.texts, "enabled": !opp.options.isDisabled,
            "value": truth.value?.json ?? .null, "state": standing.word, "last_fired": tracker.state.lastFired,
            "last_accepted": tracker.state.lastAccepted, "snoozed_until": tracker.state.snoozedUntil,
            "open_alert": tracker.openAlert, "next": prospect?.windows.first.flatMap { prospect?.data(of: $0) },
        ])
    }

    /// The Opp in plain words, with how each condition stands and what is still to be set up.
    func print(heading: String?) throws {
        let paraphrase = Paraphrase(places: engine.places, units: engine.settings.units)
        let conditions = paraphrase.conditions(of: opp)
        guard !session.wantsJSON else {
            return try session.report(
                "", json + JSONObject(["understood": conditions, "warnings": engine.warnings(about: opp)]))
        }
        var lines =
            heading.map { [Style.bold("\($0) \"\(opp.name)\".")] } ?? [
                Style.bold(opp.name) + Style.plain(": \(opp.rule)"), "",
            ]
        lines.append(conditions.count > 1 ? tr("It is time when all of this holds:") : tr("It is time when:"))
        let parts = conditions.count > 1 ? finding?.parts ?? [] : [finding].compactMap { $0 }
        let width = conditions.map(\.displayWidth).filter { $0 <= 56 }.max() ?? 0
        for (words, part) in zip(conditions, parts) {
            let gap = String(repeating: " ", count: max(0, width - words.displayWidth))
            lines.append(
                "  \(Style.plain(words))\(gap)  \(Style.dim(tr("now:"))) \(part.truth.cell.style(part.truth.cell.text))"
            )
        }
        lines += paraphrase.behaviour(of: opp).map { Style.plain($0) }
        if let prospect { lines.append(Style.plain(tr("Next window: \(prospect.summary(in: engine.settings.zone))"))) }
        if heading == nil { lines += [""] + history.map { Style.plain($0) } }
        let advice = engine.warnings(about: opp) + Advice(engine: engine, session: session).lines(for: opp)
        if !advice.isEmpty { lines += [""] + advice.map { Style.yellow($0) } }
        try Console.write(lines.map { $0 + "\n" }.joined())
    }

    private var history: [String] {
        let reasons = (finding?.parts.isEmpty == false ? finding?.parts ?? [] : [finding].compactMap { $0 })
            .flatMap { engine.reasons(for: $0, of: tracker) }
        let facts: [String?] = [
            reasons.isEmpty ? nil : tr("Now: ") + reasons.map(\.sentence).joined(separator: " "),
            reasons.compactMap(\.credit).first, tr("State: \(standing.text)"),
            tracker.state.lastFired.map { tr("Last alert: \(engine.settings.zone.dateAndTime($0))") },
            tracker.state.lastAccepted.map { tr("Last accepted: \(engine.settings.zone.dateAndTime($0))") },
        ]
        return facts.compactMap { $0 }
    }

    private func time(_ instant: Instant) -> String { engine.settings.zone.time(instant, seenFrom: session.now) }
}

extension Truth {
    var cell: Table.Cell {
        switch self {
        case .yes: Table.Cell(tr("true"), .green)
        case .no: Table.Cell(tr("false"))
        case .unknown: Table.Cell(tr("unknown"), .yellow)
        }
    }
}
