import Bus
import Client
import Commands
import Daemon
import Opps
import Store
import Text

extension Subcommand {
    static let backtest = Subcommand(
        Usage(
            "opp backtest", operands: "WHEN", summary: tr("Show when an Opp would have fired"),
            flags: [.init("--since TIME", tr("from how long ago, or from when (default: 30d)"))] + EngineAtTime.flags
                + .usual,
            details: tr(
                "WHEN may have options, or be an Opp's name. Its alerts are taken as unanswered. Nothing is changed."),
            examples: [#"opp backtest "dry and daylight and free for 1h" --since 7d"#])
    ) { arguments in
        let session = Session(arguments)
        let path = arguments["--log"]
        var known = try Replay(arguments)
        var isClean = true
        let held = try path.map(Log.init(holding:))
        if let held { isClean = try known.play(held, until: nil) { _, _ in } }
        var engine = try held == nil ? session.engine() : known.engine
        if held == nil, let path = arguments["--opps"] {
            try engine.replaceOpps(with: OppsFile.read(path, knownPlaces: engine.places))
        }
        let text = arguments.operands[0]
        let end = engine.now ?? session.now
        var opp =
            try (try? engine.tracker(named: text).opp)
            ?? parse(name: text.printable.shortened(to: 60), rule: text, places: engine.places, in: Session(arguments))
        opp.options.isDisabled = false
        let start =
            try arguments.value("--since") { try PastTime.read($0, at: end, in: engine.settings.zone) } ?? end
            - .days(30)
        if held == nil { session.flush() }
        let test = try Backtest(
            Replay(
                arguments, file: OppsFile(places: engine.places, opps: [opp]),
                language: session.wantsJSON ? nil : Catalogue.userLanguage),
            over: held ?? LedgerReader(at: session.paths.database).history(from: start).narrowed(to: opp), from: start,
            to: held == nil ? end : nil)
        guard test.engine.now != nil else {
            throw Fault(
                path.map { tr("\($0) has no lines") } ?? tr("nothing is kept from that time; see \"opp history\""))
        }
        let summary = test.summary(isOwnHistory: held == nil && !engine.settings.sensesAlways).joined(separator: "\n")
        if session.wantsJSON {
            try Console.write(test.alerts.compactMap { Effect.alert($0, at: $1).line.map { "\($0)\n" } }.joined())
            Console.complain(summary)
        } else {
            var table = Table(tr("WHEN"), tr("WHY"))
            for (alert, time) in test.alerts {
                table.add(
                    [
                        .init(test.engine.settings.zone.dateAndTime(time)),
                        .init(alert.wording.body.lines.joined(separator: " · ")),
                    ], [:])
            }
            if !test.alerts.isEmpty { try Console.write(table.text + "\n") }
            try Console.print(
                ([summary] + Set(test.alerts.compactMap(\.alert.credit)).sorted()).joined(separator: "\n"))
        }
        if !isClean || !test.isClean { throw Exit(.failed) }
    }
}

extension Backtest {
    fileprivate func summary(isOwnHistory: Bool) -> [String] {
        func share(_ span: Span?) -> Int { (200 * (span?.seconds ?? 0) / max(1, tally.total.seconds) + 1) / 2 }
        let unknown = tally.unknown.filter { $0.value > .zero }.sorted { $0.key < $1.key }
        let length = tally.total.roundedToMinutes.spoken
        let hint = isOwnHistory && unknown.contains { share($0.value) > 10 }
        return [
            tr(
                one: "It would have fired \(alerts.count) time in \(length).",
                many: "It would have fired \(alerts.count) times in \(length).", for: alerts.count),
            tr(
                "It was true \(share(tally.byTruth[.yes]))%, false \(share(tally.byTruth[.no]))% and unknown \(share(tally.byTruth[.unknown]))% of that time."
            ),
            unknown.isEmpty
                ? nil : tr("Readings were unknown: \(unknown.map { "\($0) \(share($1))%" }.joined(separator: ", "))."),
            hint ? tr("Sensors rest while no Opp needs them. For a full history: opp config set sensing always") : nil,
        ].compactMap { $0 }
    }
}
