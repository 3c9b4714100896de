import Bus
import Client
import Commands
import Daemon
import Opps
import Text

extension Subcommand {
    static let list = Subcommand(
        Usage(
            "opp list", operands: "[TEXT...]", summary: tr("List the Opps and how each stands"),
            flags: [
                .init("--list LIST", tr("only those in this list")),
                .init("--state STATE", tr("only those that are \(OppFilter.choices)")),
                .init("--all", tr("the tasks that are done too")),
            ] + .usual, details: tr("With TEXT, only those that have it in their name, WHEN or options."),
            examples: ["opp list --state overdue", "opp list --list Work", "opp list rain"])
    ) { arguments in
        let session = Session(arguments)
        let filter = try arguments.value("--state", OppFilter.init(typed:))
        let list = arguments["--list"]?.folded
        let text = arguments.phrase.folded
        let engine = try session.foreseeingEngine()
        var table = Table(tr("NAME"), tr("NOW"), tr("STATE"), tr("NEXT"), tr("WHEN"))
        for tracker in engine.trackers {
            let opp = tracker.opp
            guard !tracker.isFinished || filter == .done || arguments.has("--all"),
                list == nil || opp.options.list?.folded == list,
                text.isEmpty || "\(opp.name): \(opp.rule)".folded.contains(text)
            else { continue }
            let view = OppSummary(tracker, in: engine)
            guard filter?.matches(view) ?? true else { continue }
            table.add(
                [.init(opp.name), view.truth.cell, .init(view.standing.text), .init(view.nextTimes), .init(opp.rule)],
                session.wantsJSON ? view.data : [:])
        }
        let isFiltered = filter != nil || list != nil || !text.isEmpty
        try table.print(
            in: session,
            ifEmpty: isFiltered
                ? tr("No Opp matches.") : tr("No Opps yet. Try: opp remind me to stretch every day at 3pm"))
        for unusable in engine.setAside { Console.log(unusable.advice) }
    }
}

private enum OppFilter: String, Keyword {
    case open, overdue, owed, planned, done, postponed, expired, armed, snoozed, fired, quiet, repeating, retired,
        disabled

    func matches(_ summary: OppSummary) -> Bool {
        let isOpen = summary.engine.isOpen(summary.tracker)
        return switch self {
        case .open: isOpen && summary.tracker.isLive && summary.standing.word != Self.expired.rawValue
        case .done: !isOpen
        case .postponed: summary.tracker.postponedUntil != nil
        default: summary.standing.word == rawValue
        }
    }
}
