import Bus
import Client
import Commands
import Daemon
import Notation
import Opps
import Pomodoro
import Text
import Zones

extension Subcommand {
    static let plan = Subcommand(
        Usage(
            "opp plan", operands: "[N] [ACTIVITY...]", summary: tr("Plan today's Pomodoros around your calendar"),
            flags: [
                .init("--pomodoros N", tr("today's number, as N also gives it; 0 for none")),
                .init("--only", tr("move the rest of To Do to Inventory")),
                .init("--add", tr("add the names that no activity has yet")),
                .init("--day DAY", tr("plan a later day, such as tomorrow or fri")),
                .init("--lunch HOURS", tr("what to keep free (default: the setting pomodoro.lunch)")),
                .init("--from TIME", tr("when a later day starts (default: the setting pomodoro.work-starts)")),
                .init("--until TIME", tr("how late to plan (default: the setting pomodoro.work-ends)")),
            ] + .usual,
            details: tr(
                "The activities, from any list, go to the top of To Do in this order. With nothing, it shows the plan."),
            examples: [#"opp plan 8 "Write the report" Taxes"#, "opp plan 6 Taxes --day tomorrow --until 16:00"])
    ) { arguments in
        let session = Session(arguments)
        var names = arguments.operands
        var count = try arguments.count("--pomodoros")
        if count == nil, let first = names.first, Int(first) != nil {
            count = try arguments.checking {
                try Literal.count(names.removeFirst(), in: 0...PomodoroCommand.largestCount)
            }
        }
        var workday = try session.workday()
        workday.start = try arguments.value("--from", Literal.clockTime) ?? workday.start
        workday.end = try arguments.value("--until", Literal.clockTime) ?? workday.end
        workday.lunch = try arguments.value("--lunch", Literal.hoursOrOff) ?? workday.lunch
        let day = try arguments.value("--day", session.dayToPlan)
        guard !arguments.has("--only") || !names.isEmpty else { throw arguments.wrong(tr("name an activity")) }
        if arguments.has("--add") { try session.addMissingActivities(names) }
        names = try names.map { try session.engine().activity(matching: $0).name }
        if count != nil || !names.isEmpty {
            try session.send(
                .pomodoroState(.plan(pomodoros: count, activities: names, only: arguments.has("--only"), day: day)))
        }
        session.freshen(["calendar"])
        let engine = try session.engine()
        let plan = DayPlan(engine, for: day, workday: workday, at: session.now)
        guard !session.wantsJSON else { return try session.report("", plan.data) }
        try Console.write(PlanView(plan: plan, zone: engine.settings.zone).text)
    }
}

extension Session {
    fileprivate func addMissingActivities(_ names: [String]) throws {
        for name in names {
            guard case .new = try engine().focus(named: name, isPast: true) else { continue }
            try send(.pomodoroState(.add(name: name, to: .inventory, estimate: nil)))
        }
    }
}

private struct PlanView {
    let plan: DayPlan
    let zone: Zone

    var text: String { [figures, activities, timetable, remarks].filter { !$0.isEmpty }.joined(separator: "\n") }

    private var figures: String {
        let counts = tr(
            "Planned \(plan.planned.map(String.init) ?? "-") · estimated \(plan.estimated) · done \(plan.done)")
        return "\(Style.bold(Day.weekdayWords[plan.day.weekday] + " \(plan.day)"))  \(counts)\n"
            + (plan.balance ?? tr("Set today's number with \"opp plan N\".")) + "\n"
    }

    private var activities: String {
        var table = Table("#", tr("POMODOROS"), tr("NAME"))
        for (index, activity) in plan.todo.enumerated() {
            table.add(["\(index + 1)", activity.progressCell, .init(activity.name)], [:])
        }
        return plan.todo.isEmpty ? tr("To Do is empty. Pick activities with \"opp plan ACTIVITY\".") + "\n" : table.text
    }

    private var timetable: String {
        func line(_ from: Instant, _ to: Instant, _ text: String) -> (Instant, String) {
            (from, "\(zone.time(from))–\(zone.time(to))  \(text)\n")
        }
        let slots = plan.schedule.slots.map { slot in
            let name = Style.plain(slot.activity ?? tr("(nothing picked)"))
            let pause = slot.breakAfter == .long ? " · " + Style.green(tr("then a long break")) : ""
            return line(slot.span.from, slot.span.to, "\(Style.red("●")) \(name)\(pause)")
        }
        let meetings = plan.meetings.map { line($0.start, $0.end, Style.dim("▒ " + $0.title)) }
        let things = plan.things.map { line($0.span.from, $0.span.to, "\(Style.green("◆")) \(Style.plain($0.name))") }
        let lunch = plan.lunch.map { [line($0.from, $0.to, Style.dim("▒ " + tr("Lunch")))] } ?? []
        return (slots + meetings + things + lunch).sorted { $0.0 < $1.0 }.map(\.1).joined()
    }

    private var remarks: String {
        let left = plan.overflow.map { "\($0.activity ?? tr("(nothing picked)")) (\($0.count.pomodoros))" }
        let lines = [
            left.isEmpty
                ? nil
                : Style.yellow(tr("No room before \(zone.time(plan.hours.to)) for: \(left.joined(separator: ", "))")),
            plan.knowsCalendar
                ? nil : Style.dim(tr("Your calendar is not known for all of this time; see \"opp calendar\".")),
        ]
        return lines.compactMap { $0.map { $0 + "\n" } }.joined()
    }
}
