import Bus
import Client
import Commands
import Daemon
import Notation
import Opps
import Text

extension Subcommand {
    static let week = Subcommand(
        Usage(
            "opp week", summary: tr("Show the plan between your calendar's events"),
            flags: [
                .init("--days N", tr("how many days, up to 14 (default: 7)")),
                .init("--ics", tr("print all the slots as a calendar")),
            ] + EngineAtTime.flags + .usual,
            details: tr("The plan has the Opps that say how long they take, as in \"takes 45min\"."),
            examples: ["opp week", "opp week --days 14", "opp week --ics > plan.ics"])
    ) { arguments in
        let session = Session(arguments)
        let days = try arguments.value("--days") { try Literal.count($0, in: 1...14) } ?? 7
        if !arguments.has("--log") { session.freshen([Topic.calendarSensor]) }
        let engineAtTime = try EngineAtTime(arguments, withLocation: false) { $0.trackers.filter(\.isLive).map(\.opp) }
        let engine = engineAtTime.engine
        if arguments.has("--ics") {
            try Console.write(engine.planCalendar)
            return try engineAtTime.finish()
        }
        let timeline = try PlanTimeline(engine, days: days, pomodoros: engineAtTime.dayPlan(in: session))
        let unfit = engine.unfitThings
        if session.wantsJSON {
            let lacks = unfit.map { JSONObject(["kind": "does-not-fit", "opp": $0.name, "because": [$0.words]]) }
            try Console.write((timeline.items.map(\.data) + lacks).map { "\($0.json)\n" }.joined())
            return try engineAtTime.finish()
        }
        var remarks = unfit.map { Style.yellow("\($0.name): \($0.words)") }
        let planned = engine.trackers.filter { $0.isLive && $0.opp.isPlanned }
        if planned.isEmpty {
            remarks.append(
                tr("Nothing is planned. Say how long an Opp takes, as in \"dry; takes 45min; 3 times a week\"."))
        }
        if !arguments.has("--log"), try session.config().value(.planFile) {
            remarks.append(Style.dim(tr("It is kept as a calendar in \(session.paths.planCalendar).")))
        }
        if let credit = engine.credit(for: planned.map(\.opp)) {
            remarks.append(Style.dim(credit))
        }
        try Console.write(timeline.text + (remarks.isEmpty ? "" : "\n") + remarks.map { $0 + "\n" }.joined())
        try engineAtTime.finish()
    }
}

extension EngineAtTime {
    /// Today's Pomodoros. Nil for a log, which has no statistics to count them by, and where none is planned.
    func dayPlan(in session: Session) throws -> DayPlan? {
        try advice == nil ? nil : session.dayPlan(in: engine)
    }
}
