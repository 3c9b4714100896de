import Bus
import Client
import Commands
import Daemon
import ForeignTasks
import Opps
import Store
import Text

extension Subcommand {
    static let export = Subcommand(
        Usage(
            "opp export", summary: tr("Print the places and Opps as a file"),
            flags: [.init("--format NAME", tr("opps (the default), vtodo or csv")), .otherBus],
            details: tr("A retired Opp is written as disabled, so that it does not fire again where it is imported.")
                + " " + tr("Tasks that are done are left out, except from vtodo and csv."),
            examples: ["opp export > my.opps", "opp export --format vtodo > tasks.ics"])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let text =
            switch try arguments.value("--format", ExportFormat.init(typed:)) ?? .opps {
            case .opps: oppsFile(of: engine)
            case .vtodo:
                try TaskTranslator(settings: session.settings, places: engine.places, now: session.now).calendar(
                    of: engine.trackers)
            case .csv: OppsTable.text(of: engine.trackers)
            }
        try Console.write(Descriptor.standardOutput.isTerminal ? text.withPlainLineEnds.printableLines : text)
    }

    private enum ExportFormat: String, Keyword { case opps, vtodo, csv }

    private static func oppsFile(of engine: Engine) -> String {
        let opps = engine.trackers.filter { !$0.isFinished }.map { tracker in
            var opp = tracker.opp
            opp.options.isDisabled = !tracker.isLive
            return opp
        }
        let unusable = engine.setAside.map { "# " + OppsFile.line(name: $0.name, rule: $0.rule.printable) }
        return OppsFile(places: engine.places, opps: opps).text + unusable.joined()
    }

    static let check = Subcommand(
        Usage(
            "opp check", operands: "FILE", summary: tr("Look for mistakes in an Opps file"), flags: [.json],
            examples: ["opp check my.opps"])
    ) { arguments in
        let file = try OppsFile.read(arguments.operands[0], explaining: Session(arguments).offeringSentences)
        try Session(arguments).report(tr("\(arguments.operands[0]): \(file.summary), no mistakes."), file.counts)
    }
}

extension OppsFile {
    var summary: String {
        let placeCount = tr(one: "\(places.count) place", many: "\(places.count) places", for: places.count)
        return tr("\(opps.count.opps) and \(placeCount)")
    }
    var counts: JSONObject { JSONObject(["opps": opps.count, "places": places.count]) }
}
