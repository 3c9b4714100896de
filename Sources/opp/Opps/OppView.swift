import Bus
import Client
import Commands
import Daemon
import Opps
import Pomodoro
import Store
import Text

extension Session {
    /// Prints an Opp in plain words, with how each condition stands and what is still to be set up.
    func show(oppNamed name: String, heading: String?, notes: [String] = []) throws {
        let engine = try engine(foreseeing: { [try $0.tracker(lookingUp: name).opp] })
        let summary = try OppSummary(engine.tracker(lookingUp: name), in: engine)
        let opp = summary.opp
        let paraphrase = Paraphrase(places: engine.places, units: engine.settings.units)
        let conditions = paraphrase.conditions(of: opp)
        let warnings =
            try notes + warnings(about: opp, in: engine) + (heading == nil ? [] : engine.suggestions(about: opp))
        let record = try record(of: summary.tracker, in: engine)
        guard !wantsJSON else {
            return try report(
                "", summary.data + record.data + JSONObject(["understood": conditions, "warnings": warnings]))
        }

        var lines =
            heading.map { [Style.bold("\($0) \"\(opp.name)\".")] } ?? [
                Style.bold(opp.name) + Style.plain(": \(opp.rule)"), "",
            ]
        lines.append(conditions.count > 1 ? tr("It is time when all of this holds:") : tr("It is time when:"))
        let parts = summary.finding?.conjuncts ?? []
        let width = conditions.map(\.displayWidth).filter { $0 <= (Console.size?.columns ?? 80) - 16 }.max() ?? 0
        for (words, part) in zip(conditions, parts) {
            lines.append(
                "  \(words.printable.padded(to: width))  \(Style.dim(tr("now:"))) \(part.truth.cell.style(part.truth.cell.text))"
            )
        }
        lines += paraphrase.behaviour(of: opp).map { Style.plain($0) }
        lines += (engine.standingWords(of: summary.tracker) + record.lines).map { Style.plain($0) }
        if let choice = engine.slotChoice(of: summary.tracker) {
            if let planned = engine.plannedWords(of: summary.tracker) { lines.append(Style.plain(planned)) }
            if let shortfall = choice.shortfall { lines.append(Style.yellow(shortfall)) }
        } else if let next = summary.nextWords {
            lines.append(Style.plain(tr("Next window: \(next)")))
        }
        if heading == nil { lines += [""] + summary.history(of: parts).map { Style.plain($0) } }
        let advice = warnings + Advice(engine: engine, session: self).lines(for: opp)
        if !advice.isEmpty {
            lines += [""] + advice.flatMap { $0.wrapped(to: Console.size?.columns ?? .max) }.map { Style.yellow($0) }
        }
        try Console.write(lines.map { $0 + "\n" }.joined())
    }
}

extension Session {
    /// What the log says of an Opp: a habit's streak, and the Pomodoros that were spent on it.
    fileprivate func record(of tracker: Tracker, in engine: Engine) throws -> (lines: [String], data: JSONObject) {
        let reader = try LedgerReader(at: paths.database)
        let record = try habitRecord(of: tracker, in: engine)
        let count = try reader.pomodoroCount(ofOpp: tracker.key)
        let lines = [
            record?.streak == 0 ? nil : record?.streakWords, count == 0 ? nil : tr("Spent on it: \(count.pomodoros)."),
        ]
        return (
            lines.compactMap(\.self),
            JSONObject(["times_done": record?.timesDone, "streak": record?.streak, "pomodoros": count])
        )
    }
}

extension OppSummary {
    fileprivate func history(of parts: [Finding]) -> [String] {
        let reasons = parts.flatMap { engine.reasons(for: $0, of: tracker) }
        // A thing to do says when it was done in its own words.
        let accepted = opp.goal == nil ? tracker.state.lastAccepted : nil
        let facts: [String?] = [
            reasons.isEmpty ? nil : tr("Now: ") + reasons.map(\.sentence).joined(separator: " "),
            reasons.compactMap(\.credit).first, tr("State: \(standing.text)"),
            tracker.state.lastFired.map { tr("Last alert: \(engine.settings.zone.dateAndTime($0))") },
            accepted.map { tr("Last accepted: \(engine.settings.zone.dateAndTime($0))") },
        ]
        return facts.compactMap { $0 }
    }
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
