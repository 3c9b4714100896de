import Bus
import Client
import Commands
import Daemon
import Opps
import Text
import Zones

extension Subcommand {
    static let why = Subcommand(
        Usage(
            "opp why", operands: "NAME...", summary: tr("Explain why an Opp is or is not alerting"),
            flags: [.init("--at TIME", tr("at a time in the history, in place of now"))] + EngineAtTime.flags + .usual,
            examples: [#"opp why "Go for a run""#, #"opp why Bins --at "yesterday 19:00""#])
    ) { arguments in
        let name = arguments.phrase
        let engineAtTime = try EngineAtTime(arguments, at: arguments["--at"], withLocation: true) { engine in
            (try? [engine.tracker(lookingUp: name).opp]) ?? []
        }
        let engine = engineAtTime.engine
        let tracker = try engine.tracker(lookingUp: name)
        guard let diagnosis = engine.diagnosis(of: tracker, setUp: { engineAtTime.advice?.remedy(for: $0) }) else {
            return
        }
        let isStopped = engineAtTime.advice?.session.isEvaluatorRunning == false
        let choice = engine.slotChoice(of: tracker)
        if arguments.has("--json") {
            try Console.write(
                "\((diagnosis.data + JSONObject(["watched": !engineAtTime.wasUnwatched && !isStopped, "plan": choice?.data])).json)\n"
            )
            return try engineAtTime.finish()
        }
        let zone = engine.settings.zone
        var remarks = diagnosis.holds.map { Style.plain($0.text) }
        if let asked = tracker.lastAlert, tracker.opp.goal != nil, !tracker.alertsOnShow.isEmpty {
            let time = zone.time(asked, seenFrom: diagnosis.at)
            remarks.insert(Style.plain(tr("It asked at \(time), and is waiting for your answer.")), at: 0)
        }
        if engineAtTime.wasUnwatched {
            remarks.append(
                Style.yellow(tr("Nothing was watching then: the machine was asleep or the pipeline stopped.")))
        }
        if isStopped { remarks.append(Style.yellow(tr("Nothing is watching yet. \(Session.howToStart)"))) }
        if remarks.isEmpty { remarks.append(tr("Nothing else holds it back.")) }
        remarks += engine.standingWords(of: tracker).map { Style.plain($0) }
        remarks += choice?.lines(seenFrom: diagnosis.at, in: zone).map { Style.plain($0) } ?? []
        if arguments["--at"] == nil, choice == nil, diagnosis.root.truth != .yes,
            let next = OppSummary(tracker, in: engine).nextWords
        {
            remarks.append(Style.plain(tr("Next window: \(next)")))
        }
        let value = diagnosis.root.truth.cell
        let heading = "\(Style.bold(tracker.opp.name)), \(zone.dateAndTime(diagnosis.at)): \(value.style(value.text))"
        if let credit = diagnosis.credit { remarks.append(Style.dim(credit)) }
        let lines: [String] = [heading] + diagnosis.tree(of: diagnosis.conditions, indent: "") + [""] + remarks
        try Console.write(lines.map { $0 + "\n" }.joined())
        try engineAtTime.finish()
    }
}

extension Diagnosis {
    fileprivate func tree(of nodes: [Node], indent: String) -> [String] {
        nodes.enumerated().flatMap { index, node in
            let isLast = index == nodes.count - 1
            let value = node.truth.cell
            let below = indent + (isLast ? "   " : "│  ")
            let margin = below + (node.parts.isEmpty ? "  " : "│ ")
            let facts = [node.detail.map { Style.plain($0) }, origin(of: node).map { Style.dim("(\($0))") }].compactMap
            { $0 }
            var lines = ["\(indent)\(isLast ? "└─" : "├─") \(Style.plain(node.label)): \(value.style(value.text))"]
            if !facts.isEmpty { lines.append(margin + facts.joined(separator: " ")) }
            if let remedy = node.remedy { lines.append(margin + Style.yellow(remedy)) }
            return lines + tree(of: node.parts, indent: below)
        }
    }
}

extension SlotChoice {
    fileprivate func lines(seenFrom now: Instant, in zone: Zone) -> [String] {
        let own = slots.first.map { tr("Why \($0.times(seenFrom: now, in: zone)): \(because.joined(separator: " "))") }
        let other = runnerUp.map { tr("Why not \(zone.weekdayAndTime($0.start, seenFrom: now)): \($0.because)") }
        return [because.isEmpty ? nil : own, other, shortfall].compactMap(\.self)
    }
}
