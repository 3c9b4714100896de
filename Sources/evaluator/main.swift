import Bus
import Daemon
import Opps
import Store
import Text

let usage = Usage(
    "evaluator",
    summary: "Holds Opps against readings, and says when one fires",
    flags: [.bus] + Replay.flags + [
        .init("--emit KINDS", "what to print: any of \(Emitted.choices) (default: alert)"),
        .init("--live", "keep the wall clock's time instead of the log's"),
    ],
    details: """
        On the bus it runs live, with the Opps in the database. Otherwise it replays the log on
        standard input and touches no database. --opps ignores OPP_BUS.
        """,
    examples: [
        "evaluator --opps my.opps --tz Europe/Stockholm < day.jsonl",
        "sensor-weather --at 48.43,-123.37 | evaluator --opps my.opps --live | notifier",
    ])

Program.run(usage) { arguments in
    let replayFlag = ["--opps", "--tz", "--until", "--emit", "--live"].first(where: arguments.has)
    if let replayFlag, arguments.has("--bus"), replayFlag != "--tz", replayFlag != "--live" {
        throw arguments.wrong("\(replayFlag) is for standard input, and cannot go with --bus")
    }
    if let bus = arguments.bus, !arguments.has("--opps") {
        return try BusEvaluator(bus: bus, zone: arguments.value("--tz") { try .init(named: $0) }).run()
    }
    let printer = try Printer(arguments)
    var replay = try Replay(arguments, language: arguments.has("--live") ? Catalogue.userLanguage : nil)
    if printer.kinds.contains(.demand) { replay.planDemand() }
    let until = try arguments.time("--until")
    if arguments.has("--live") { return try PipeEvaluator(replay: replay, until: until, printer: printer).run() }
    let isClean = try replay.play(Log(.standardInput, named: "standard input"), until: until) { effects, engine in
        try printer.print(effects, at: engine.now)
    }
    if !isClean { throw Exit(.failed) }
}
