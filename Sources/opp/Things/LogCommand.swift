import Bus
import Client
import Commands
import Daemon
import Notation
import Opps
import Pomodoro
import Store
import Text
import Zones

extension Subcommand {
    static let log = Subcommand(
        Usage(
            "opp log", operands: "[NAME...]", summary: tr("Show what you have done, and when"),
            flags: [
                .init("--limit N", tr("how many (default: 20)")), .init("--all", tr("all that are kept")),
                .init("--csv", tr("print all of it for a spreadsheet")),
            ] + .usual,
            details: tr(
                "For a habit it also shows the count, the streak and a calendar. With --json, NAME gives all of its own."
            ),
            examples: ["opp log", "opp log run", "opp log --csv > done.csv"])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let zone = engine.settings.zone
        let name = arguments.operands.isEmpty ? nil : arguments.phrase
        let wantsAll = arguments.has("--all") || arguments.has("--csv") || (name != nil && session.wantsJSON)
        let limit =
            try arguments.value("--limit") { try Literal.count($0, in: 1...1_000_000_000) } ?? (wantsAll ? .max : 20)
        let log = try DoneLog(LedgerReader(at: session.paths.database), engine: engine, name: name, limit: limit)
        let rows = log.rows.suffix(limit)
        if arguments.has("--csv") {
            return try Console.write(
                (["name,kind,day,time,by"] + rows.map { $0.csv(in: zone) }).map { $0 + "\r\n" }.joined())
        }
        if !session.wantsJSON, let tracker = log.tracker, let habit = tracker.opp.goal?.habit {
            let record = HabitRecord(
                habit, doneOn: log.rows.map { zone.day(of: $0.at) }, today: zone.day(of: session.now))
            let heading =
                "\(Style.bold(tracker.opp.name)): \(habit.words(done: record.timesDone)). \(record.streakWords)"
            try Console.write(heading + "\n\n" + record.calendar + "\n")
        }
        var table = Table(tr("WHEN"), tr("NAME"))
        for row in rows {
            let words = row.doer.map { tr("\(row.name), done by \($0)") } ?? row.name
            table.add([.init(zone.dateAndTime(row.at)), .init(words)], row.data(in: zone))
        }
        try table.print(in: session, ifEmpty: tr("Nothing has been done yet."))
        if !session.wantsJSON, log.rows.count > limit {
            try Console.write(Style.dim(tr("--all shows the earlier ones too.")) + "\n")
        }
    }
}

/// The completions of Opps and the activities that were finished, oldest first.
private struct DoneLog {
    struct Row {
        let name: String
        let kind: String
        let at: Instant
        var doer: String?

        func data(in zone: Zone) -> JSONObject {
            JSONObject(["opp": name, "kind": kind, "at": at, "day": zone.day(of: at), "by": doer])
        }

        func csv(in zone: Zone) -> String {
            [name.asSpreadsheetText, kind, zone.day(of: at).description, zone.time(at), doer?.asSpreadsheetText ?? ""]
                .joined(separator: ",")
        }
    }

    private(set) var tracker: Tracker?
    private(set) var rows: [Row] = []

    /// With a name it has all of that thing's. Without, it has more than `limit` only if there are more.
    init(_ reader: LedgerReader, engine: Engine, name: String?, limit: Int) throws {
        var records: [CompletionRecord] = []
        var activities: [Activity] = []
        if let name {
            do {
                switch try engine.thing(matching: name, isLikely: \.hasBeenDone) {
                case .opp(let found):
                    tracker = found
                    records = try reader.completions(of: found.key)
                case .activity(let activity):
                    activities = [activity]
                }
            } catch  where OppRefusal.noOpp.isCause(of: error) {
                records = try reader.keysOfOpps(doneAs: name).flatMap { try reader.completions(of: $0) }
                if records.isEmpty { throw error }
            }
        } else {
            let count = limit == .max ? limit : limit + 1
            records = try reader.completions(limit: count)
            activities = try reader.doneActivities(limit: count).filter { $0.opp == nil }
        }
        let opps = Dictionary(engine.trackers.map { ($0.key, $0.opp) }) { first, _ in first }
        rows = records.reversed().map { record in
            let opp = opps[record.opp]
            return Row(
                name: opp?.name ?? record.name, kind: opp?.goal?.kind ?? "opp", at: record.completion.at,
                doer: record.doer)
        }
        rows += activities.compactMap { activity in
            activity.doneAt.map { Row(name: activity.name, kind: "activity", at: $0) }
        }
        rows.sort { $0.at < $1.at }
    }
}

extension HabitRecord {
    /// A column for each week, and a row for each weekday.
    fileprivate var calendar: String {
        let mondays = shownWeeks
        let margin = (Day.shortWeekdayWords.map(\.displayWidth).max() ?? 0) + 1
        var months = ""
        for (column, monday) in mondays.enumerated() where monday.advanced(by: 6).date.day <= 7 {
            months =
                months.padded(to: margin + 2 * column) + Day.monthWords[monday.advanced(by: 6).date.month - 1].prefix(3)
        }
        let rows = Day.shortWeekdayWords.enumerated().map { weekday, word in
            let days = mondays.map { $0.advanced(by: weekday) }.filter { $0 <= today }
            return word.padded(to: margin) + days.map(mark).joined(separator: " ")
        }
        return ([Style.dim(months)] + rows).map { $0 + "\n" }.joined()
    }

    private func mark(for day: Day) -> String {
        guard let count = counts[day] else { return Style.dim("·") }
        return Style.green(habit.period == .day && count < habit.count ? "□" : "■")
    }
}
