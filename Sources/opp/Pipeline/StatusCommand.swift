import Bus
import Client
import Commands
import Daemon
import Text

extension Subcommand {
    static let status = Subcommand(
        Usage("opp status", summary: tr("Show how each process and sensor is doing"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let rows = try session.health()
        var table = Table(tr("NAME"), tr("STATE"), tr("READING"), tr("DETAIL"))
        for row in rows {
            let style: Style =
                switch row.status?.state {
                case .ok: .green
                case .failing, .stopped: .red
                case .idle, .waiting, .mocked: .yellow
                case nil: .plain
                }
            table.add(
                [
                    .init(row.name), .init(row.status?.state.word ?? "-", style), .init(row.ageText ?? "-"),
                    .init(row.detail),
                ], row.data)
        }
        try table.print(in: session, ifEmpty: "")
        for problem in try session.config().problems { Console.log(problem) }
        if rows[0].status?.state == .stopped, !session.wantsJSON { try Console.print("\n" + Session.howToStart) }
    }
}
