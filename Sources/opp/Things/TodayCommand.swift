import Bus
import Client
import Commands
import Daemon
import Notation
import Opps
import Text

extension Subcommand {
    static let today = Subcommand(
        Usage(
            "opp today", summary: tr("Show what there is to do today"),
            flags: [
                .init("--days N", tr("take in the days after it too, N in all")),
                .init("--list LIST", tr("only those in this list")),
                .init("--count", tr("print only how many things are left, for a status bar")),
            ] + EngineAtTime.flags + .usual,
            details: tr("It shows Opps, and the activities in To Do."),
            examples: ["opp today", "opp today --days 7", "opp today --count"])
    ) { arguments in
        let session = Session(arguments)
        let days = try arguments.value("--days") { try Literal.count($0, in: 1...366) } ?? 1
        let isCount = arguments.has("--count")
        // A status bar asks again and again, so it wakes no sensor.
        let engineAtTime = try EngineAtTime(arguments, withLocation: false) {
            isCount ? [] : $0.trackers.filter(\.isLive).map(\.opp)
        }
        let engine = engineAtTime.engine
        let list = arguments["--list"]?.folded
        let entries = engine.todayEntries(days: days).filter { list == nil || $0.list?.folded == list }
        if isCount {
            let count = entries.count(where: \.isToDo)
            try session.report(
                "\(count)", JSONObject(["count": count, "overdue": entries.count { $0.state == .overdue }]))
            return try engineAtTime.finish()
        }
        var table = Table(tr("STATE"), tr("NAME"), tr("WHEN"), "")
        for entry in entries {
            table.add(
                [
                    .init(entry.state.word, entry.state.style), .init(entry.name.shortened(to: 40)),
                    .init(entry.timeWords ?? ""), .init(entry.because.joined(separator: " "), .dim),
                ], entry.data)
        }
        try table.print(in: session, ifEmpty: tr("There is nothing to do. \"opp next\" shows what is coming."))
        if !session.wantsJSON, list == nil, entries.contains(where: { $0.state == .planned || !$0.slots.isEmpty }) {
            let timeline = try PlanTimeline(engine, days: min(days, 14), pomodoros: engineAtTime.dayPlan(in: session))
            try Console.write("\n" + timeline.text)
        }
        if !session.wantsJSON, let credit = engine.credit(for: engine.trackers.filter(\.isLive).map(\.opp)) {
            try Console.write(Style.dim(credit) + "\n")
        }
        for unusable in engine.setAside { Console.log(unusable.advice) }
        try engineAtTime.finish()
    }
}

extension TodayEntry.State {
    fileprivate var style: Style {
        switch self {
        case .overdue, .owed: .yellow
        case .planned, .timed, .waiting, .anytime: .plain
        case .done: .green
        }
    }
}
