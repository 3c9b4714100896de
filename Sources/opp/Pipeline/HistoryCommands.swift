import Bus
import Client
import Commands
import Daemon
import Opps
import Store
import Text

extension Subcommand {
    static let historyStatus = Subcommand(
        Usage("opp history status", summary: tr("Show how much history is kept"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let zone = try session.engine().settings.zone
        let kept = try LedgerReader(at: session.paths.database).historySummary()
        let length = try session.config().value(.history)
        let rule =
            length == .zero
            ? tr("The history is off; \"opp config set history 30d\" turns it on.")
            : tr("Readings are kept for \(length.spoken) while the pipeline runs.")
        try session.report(
            (kept.map {
                tr("It reaches back to \(zone.dateAndTime($0.from)), and takes \(($0.bytes + 1023) / 1024) KiB.")
            } ?? tr("It is empty.")) + "\n" + rule,
            JSONObject(["from": kept?.from.json ?? .null, "bytes": kept?.bytes ?? 0, "keep_s": length]))
    }

    static let historyExport = Subcommand(
        Usage(
            "opp history export", summary: tr("Print the history as a log"),
            flags: [.init("--since TIME", tr("start at the last snapshot before this")), .otherBus],
            details: tr(
                "It has your Opps and their state, so it replays to the alerts that fired. It has your locations too."),
            examples: ["opp history export > month.jsonl", "opp history export --since 2d | evaluator"])
    ) { arguments in
        let session = Session(arguments)
        let zone = try session.engine().settings.zone
        let start = try arguments.value("--since") { try PastTime.read($0, at: session.now, in: zone) }
        session.flush()
        try LedgerReader(at: session.paths.database).readHistory(from: start) {
            try Descriptor.standardOutput.write($0, named: "standard output")
            return true
        }
    }

    static let historyClear = Subcommand(
        Usage(
            "opp history clear", summary: tr("Remove the history"), flags: [.yes] + .usual,
            details: tr("The latest reading of each sensor, the alerts and the statistics stay."))
    ) { arguments in
        let session = Session(arguments)
        try Prompt.confirm(tr("Remove the history of readings?"), arguments)
        try session.send(Line(topic: Topic.clearHistory, data: nil))
        try session.report(tr("The history is removed."), JSONObject(["removed": true]))
    }
}
