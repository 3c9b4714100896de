import Client
import Commands
import Daemon
import Linux
import Text

extension Subcommand {
    static let doctor = Subcommand(
        Usage(
            "opp doctor", summary: tr("Find what keeps alerts from coming, and how to mend it"),
            flags: [.init("--test", tr("send an alert now"))] + .usual,
            details: tr(
                "It asks the weather provider and each calendar once. It changes nothing, and fails if it finds a fault."
            ))
    ) { arguments in
        let session = Session(arguments)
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
