import Bus
import Client
import Commands
import Daemon
import Linux
import Notation
import Opps
import Pomodoro
import Store
import Text
import Zones

extension Subcommand {
    private static let mostDays = 36500

    static let stats = Subcommand(
        Usage(
            "opp stats", operands: "[TABLE]", summary: tr("Show Pomodoros, interruptions and estimates"),
            flags: [
                .init("--days N", tr("how many days, up to today (default: 30)")),
                .init("--from DAY", tr("the first day, such as mon or 2027-03-01")),
                .init("--to DAY", tr("the last day (default: today)")),
                .init("--by GROUP", tr("for activities: list adds them up by their lists")),
                .init("--csv", tr("print a table for a spreadsheet (default: pomodoros)")),
                .init("--log FILE", tr("take them from a log, up to its last day")), .zone,
            ] + .usual,
            details: tr("TABLE is \(Statistics.Table.choices). Without one it shows a summary with charts."),
            examples: [
                "opp stats", "opp stats activities --from mon", "opp stats days --days 7",
                "opp stats pomodoros --days 365 --csv > year.csv",
            ])
    ) { arguments in
        let session = Session(arguments)
        let table = try table(in: arguments)
        let logged = try arguments["--log"].map { try replay(logAt: $0, arguments) }
        let engine = try logged?.engine ?? session.engine()
        let rhythm = engine.settings.rhythm
        let zone = try arguments.value("--tz") { try .init(named: $0) } ?? engine.settings.zone
        let days = try days(in: arguments, at: engine.now ?? session.now, rhythm: rhythm, zone: zone)
        let statistics =
            try logged.map {
                Statistics($0.record, present: engine.presentActivities, days: days, rhythm: rhythm, zone: zone)
            }
            ?? session.statistics(over: days, in: zone)
        if arguments.has("--csv") {
            try Console.write(statistics.csv(of: table ?? .pomodoros, in: zone))
        } else if session.wantsJSON {
            try Console.write((table.map(statistics.rows) ?? [statistics.data]).map { "\($0.json)\n" }.joined())
        } else {
            let view = StatsView(statistics: statistics, zone: zone)
            try Console.write(table.map(view.text) ?? view.summary)
        }
        if logged?.isClean == false { throw Exit(.failed) }
    }

    private enum Grouping: String, Keyword { case activity, list }

    private static func table(in arguments: Arguments) throws -> Statistics.Table? {
        let table = try arguments.checking { try arguments.operand(0).map(Statistics.Table.init(typed:)) }
        guard let grouping = try arguments.value("--by", Grouping.init(typed:)) else { return table }
        guard table == .activities else { throw arguments.wrong(tr("--by is for the table activities")) }
        return grouping == .list ? .lists : .activities
    }

    private static func days(in arguments: Arguments, at now: Instant, rhythm: Rhythm, zone: Zone) throws
        -> ClosedRange<Day>
    {
        func day(_ flag: String) throws -> Day? {
            try arguments.value(flag) { try PastTime.day($0, at: now, in: zone) }
        }
        let count = try arguments.value("--days") { try Literal.count($0, in: 1...mostDays) }
        let from = try day("--from")
        let to = try day("--to")
        guard count == nil || from == nil || to == nil else {
            throw arguments.wrong(tr("give two of --from, --to and --days at most"))
        }
        let counted = count.flatMap { from?.advanced(by: $0 - 1) }
        let last = to ?? counted ?? rhythm.day(of: now, in: zone)
        let first = from ?? last.advanced(by: 1 - (count ?? 30))
        return try arguments.checking { try Statistics.days(from: first, to: last, most: mostDays) }
    }

    private static func replay(logAt path: String, _ arguments: Arguments) throws -> (
        engine: Engine, record: PomodoroRecord, isClean: Bool
    ) {
        var replay = try Replay(arguments)
        var records: [PomodoroState.Record] = []
        let isClean = try replay.play(Log(Files.openArgument(path), named: path), until: nil) { effects, _ in
            for case .record(let record) in effects { records.append(record) }
        }
        return (replay.engine, PomodoroRecord(records), isClean)
    }
}
