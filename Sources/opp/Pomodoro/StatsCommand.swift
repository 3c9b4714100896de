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

extension Subcommand {
    static let stats = Subcommand(
        Usage(
            "opp stats", operands: "[TABLE]", summary: tr("Show Pomodoros, interruptions and estimates"),
            flags: [
                .init("--days N", tr("how many days, up to today (default: 30)")),
                .init("--csv", tr("print a table for a spreadsheet (default: pomodoros)")),
                .init("--log FILE", tr("take them from a log, up to its last day")), .zone,
            ] + .usual,
            details: tr("TABLE is \(Statistics.Table.choices). Without one it shows a summary with charts."),
            examples: ["opp stats", "opp stats days --days 7", "opp stats pomodoros --days 365 --csv > year.csv"])
    ) { arguments in
        let session = Session(arguments)
        let table: Statistics.Table? = try arguments.checking {
            try arguments.operand(0).map(Statistics.Table.init(typed:))
        }
        let days = try arguments.value("--days") { try Literal.count($0, in: 1...36500) } ?? 30
        let engine: Engine
        var records: [PomodoroState.Record]
        let isClean: Bool
        if let path = arguments["--log"] {
            var replay = try Replay(arguments)
            records = []
            isClean = try replay.play(Log(Files.openArgument(path), named: path), until: nil) { effects, _ in
                for case .record(let record) in effects { records.append(record) }
            }
            engine = replay.engine
        } else {
            (engine, records) = try session.engineAndRecords(since: nil)
            isClean = true
        }
        let rhythm = engine.settings.rhythm
        let zone = try arguments.value("--tz") { try .init(named: $0) } ?? engine.settings.zone
        let today = rhythm.day(of: engine.now ?? session.now, in: zone)
        let statistics = Statistics(records, days: today.advanced(by: 1 - days)...today, rhythm: rhythm, zone: zone)
        if arguments.has("--csv") {
            try Console.write(statistics.csv(of: table ?? .pomodoros, in: zone))
        } else if session.wantsJSON {
            try Console.write((table.map(statistics.rows) ?? [statistics.data]).map { "\($0.json)\n" }.joined())
        } else {
            let view = StatsView(statistics: statistics, zone: zone)
            try Console.write(table.map(view.text) ?? view.summary)
        }
        if !isClean { throw Exit(.failed) }
    }
}
