import Bus
import Client
import Commands
import Daemon
import Opps
import Store
import Text

extension Subcommand {
    static let importFile = Subcommand(
        Usage(
            "opp import", operands: "FILE", summary: tr("Load places and Opps from a file"),
            flags: [.init("--replace", tr("also remove whatever is not in the file"))] + .usual,
            details:
                tr("One with the same name as one in the file is updated. With a mistake anywhere, nothing is loaded."),
            examples: ["opp import my.opps"])
    ) { arguments in
        let session = Session(arguments)
        let replacing = arguments.has("--replace")
        let (file, text) = try OppsFile.read(
            arguments.operands[0], knownPlaces: replacing ? [] : session.engine().places,
            explaining: session.offeringSentences)
        try session.send(.edit(.load(text: text, replacing: replacing)))
        try session.report(tr("Imported \(file.summary)."), file.counts)
    }

    static let export = Subcommand(
        Usage(
            "opp export", summary: tr("Print the places and Opps as a file"), flags: [.otherBus],
            details: tr("A retired Opp is written as disabled, so that it does not fire again where it is imported.")
                + " " + tr("Tasks that are done are left out."),
            examples: ["opp export > my.opps"])
    ) { arguments in
        let engine = try Session(arguments).engine()
        let opps = engine.trackers.filter { !$0.isFinished }.map { tracker in
            var opp = tracker.opp
            opp.options.isDisabled = !tracker.isLive
            return opp
        }
        let unusable = engine.setAside.map { "# " + OppsFile.line(name: $0.name, rule: $0.rule.printable) }
        let text = OppsFile(places: engine.places, opps: opps).text + unusable.joined()
        try Console.write(Descriptor.standardOutput.isTerminal ? text.printableLines : text)
    }

    static let check = Subcommand(
        Usage(
            "opp check", operands: "FILE", summary: tr("Look for mistakes in an Opps file"), flags: [.json],
            examples: ["opp check my.opps"])
    ) { arguments in
        let file = try OppsFile.read(arguments.operands[0], explaining: Session(arguments).offeringSentences).file
        try Session(arguments).report(tr("\(arguments.operands[0]): \(file.summary), no mistakes."), file.counts)
    }
}

extension OppsFile {
    fileprivate var summary: String {
        let placeCount = tr(one: "\(places.count) place", many: "\(places.count) places", for: places.count)
        return tr("\(opps.count.opps) and \(placeCount)")
    }
    fileprivate var counts: JSONObject { JSONObject(["opps": opps.count, "places": places.count]) }
}
