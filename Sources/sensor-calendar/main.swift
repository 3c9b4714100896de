import Bus
import Daemon
import EventLoop
import Sensing
import Settings
import Zones

let usage = Usage(
    "sensor-calendar", operands: "[SOURCE...]",
    summary: "Publishes the events of calendars: ICS files, folders of them, feeds, CalDAV and Google Calendar",
    flags: [
        .bus, .init("--once", "print one line for each calendar and stop"),
        .init("--from TIME", "with --once: the start of the span (default: the start of yesterday)"),
        .init("--to TIME", "with --once: its end (default: 32 days after today)"),
        .init(
            "--tz ZONE",
            "the zone of whole days, and of times that a calendar gives no zone for (default: the setting timezone, or the machine's)"
        ),
    ],
    details: "Without SOURCE it reads the calendars that \"opp calendar add\" has set up, which keeps URLs out of ps.",
    examples: ["sensor-calendar --once work.ics"])

Program.run(usage) { arguments in
    let flags = try CalendarPlan.Flags(sources: arguments.operands, zone: arguments.value("--tz", Zone.init(named:)))
    let from = try arguments.time("--from")
    let to = try arguments.time("--to")
    guard arguments.has("--once") else {
        guard from == nil, to == nil else { throw arguments.wrong("--from and --to need --once") }
        return try SensorRunner.run(name: "calendar", bus: arguments.bus, topics: [Topic.calendarPrefix + "#"]) {
            CalendarSensor(service: $0, uplink: $1, flags: flags)
        }
    }
    let plans = try CalendarPlan.all(Config(Paths()), flags: flags)
    guard let first = plans.first else { throw arguments.wrong("SOURCE is missing, and no calendar is set up") }
    let usual = first.span(around: from ?? Timestamp.now.instant)
    let span = Interval(from: from ?? usual.from, to: to ?? usual.to)
    guard span.from < span.to else { throw arguments.wrong("--to must be after --from") }
    var isClean = true
    for plan in plans {
        let loop = try EventLoop()
        let source = try plan.makeSource(on: loop, copiesIn: nil) {}
        source.load(span) { result in
            loop.perform {
                let problems: [String]
                do {
                    let (line, left) = try plan.line(from: result.get())
                    try Console.print(line)
                    problems = left
                } catch {
                    problems = ["\(error)"]
                }
                for problem in problems { Console.log("\(plan.name): \(problem)") }
                isClean = isClean && problems.isEmpty
                loop.stop()
            }
        }
        try withExtendedLifetime(source, loop.run)
    }
    if !isClean { throw Exit(.failed) }
}
