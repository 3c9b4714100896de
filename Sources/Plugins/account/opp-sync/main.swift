import Bus
import Client
import Commands
import Daemon
import Syncing
import Text

Subcommand.main { words in try Subcommand.dispatch(plugin: words, [.sync]) }

extension Subcommand {
    static let sync = Subcommand(
        Usage(
            "opp sync", summary: tr("Sync with the server now"),
            flags: [.init("--clear-conflicts", tr("forget the values that lost"))] + .usual,
            details: tr("While the pipeline runs, this happens by itself."))
    ) { arguments in
        let session = Session(arguments)
        let outcome = try Sync(session).run(clearingConflicts: arguments.has("--clear-conflicts"))
        let notes =
            outcome.conflicts.map(\.text.printable)
            + (outcome.conflicts.isEmpty
                ? [] : [tr("When you have seen to these, run \"opp sync --clear-conflicts\".")])
        try session.report(
            ([tr("In sync. Sent: \(outcome.sent). Received: \(outcome.received).")] + notes).joined(separator: "\n"),
            JSONObject(["sent": outcome.sent, "received": outcome.received, "conflicts": outcome.conflicts]))
    }
}
