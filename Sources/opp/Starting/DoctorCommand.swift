import Bus
import Client
import Commands
import Daemon
import Linux
import Settings
import Text

extension Subcommand {
    static let doctor = Subcommand(
        Usage(
            "opp doctor", summary: tr("Find what keeps alerts from coming, and how to mend it"),
            flags: [
                .init("--test", tr("send an alert now")),
                .init("--announce UNIT", tr("only tell, by a notification, that this unit has failed")),
            ] + .usual,
            details: tr(
                "It asks the weather provider and each calendar once. It changes nothing, and fails if it finds a fault."
            ))
    ) { arguments in
        let session = Session(arguments)
        if let unit = arguments["--announce"] { return try session.announce(failed: unit) }
        let findings = Checkup.findings(in: session)
        try session.print(findings)
        if !session.wantsJSON, !Files.exists(session.paths.config) {
            try Console.say("\n" + tr("Nothing is set up yet. \"opp setup\" does all of this."))
        }
        if arguments.has("--test") {
            try session.sendTestAlert()
            if !session.wantsJSON { try Console.print("\n" + tr("The alert has been delivered.")) }
        }
        if findings.contains(where: { $0.remedy != nil }) { throw Exit(.failed) }
    }
}

extension Session {
    /// The bus may be what has failed, so a notifier is started for this one alert.
    fileprivate func announce(failed unit: String) throws {
        let cause = SystemdUnits(for: self)?.failure(of: unit).map { ": " + $0 } ?? ""
        let alert = Alert(
            id: Line.newID(), kind: "fault", title: tr("Opportunity has stopped working"),
            body: unit + cause + "\n" + tr("Run \"opp doctor\"."), because: [])
        let channels = ((try? config().value(.channels)) ?? [.journal, .desktop]).map(\.rawValue).joined(separator: ",")
        _ = try Programs.output(
            of: Programs.require("env", from: "coreutils"),
            ["-u", "OPP_BUS", Programs.require("notifier"), "--to", channels],
            input: "\(Line(topic: Topic.alert, data: alert.data))\n")
    }

    func print(_ findings: [Checkup.Outcome]) throws {
        var table = Table(tr("NAME"), tr("STATE"), tr("DETAIL"))
        for finding in findings {
            let state: Table.Cell = finding.remedy == nil ? .init(tr("ok"), .green) : .init(tr("failing"), .red)
            table.add([.init(finding.check), state, .init(finding.detail)], finding.data)
            if let remedy = finding.remedy, !wantsJSON { table.add(["", "", .init("→ " + remedy, .yellow)], [:]) }
        }
        try table.print(in: self, ifEmpty: "")
    }
}
