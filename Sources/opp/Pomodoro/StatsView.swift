import Bus
import Commands
import Daemon
import Opps
import Pomodoro
import Text
import Zones

/// The statistics for people.
struct StatsView {
    let statistics: Statistics
    let zone: Zone

    var summary: String {
        guard statistics.total > 0 || !statistics.pomodoros.isEmpty else {
            return tr("No Pomodoros yet. Try: opp pomodoro start NAME") + "\n"
        }
        let days = statistics.days.suffix(30)
        let dates = days.map {
            $0.day.weekday == 0 ? "\($0.day.date.day) \(Day.monthWords[$0.day.date.month - 1].prefix(3))" : ""
        }
        let hours = (0..<24).map { $0 % 3 == 0 ? $0.padded(to: 2) : "" }
        let charts = [
            ColumnChart(tr("Pomodoros by day"), days.map(\.pomodoros), labels: dates, .red),
            ColumnChart(tr("Pomodoros by hour"), statistics.pomodorosByHour, labels: hours, .red),
            ColumnChart(tr("Internal interruptions by hour"), statistics.hours.map(\.internal), labels: hours, .yellow),
            ColumnChart(tr("External interruptions by hour"), statistics.hours.map(\.external), labels: hours, .yellow),
            ColumnChart(
                tr("Interruptions by weekday"), statistics.weekdays.map(\.total), labels: Day.shortWeekdayWords, .yellow
            ),
            ColumnChart(tr("Interruptions by day"), days.map(\.interruptions.total), labels: dates, .yellow),
        ]
        let more = Style.dim(tr("For the figures: opp stats \(Statistics.Table.choices)")) + "\n"
        return ([totals] + charts.map(\.text) + [estimates, more]).joined(separator: "\n")
    }

    func text(of kind: Statistics.Table) -> String {
        var table: Table
        func add(_ cells: [String], _ counts: Interruption.Counts, _ last: String...) {
            table.add((cells + ["\(counts.internal)", "\(counts.external)"] + last).map { Table.Cell($0) }, [:])
        }
        switch kind {
        case .pomodoros:
            table = Table(tr("START"), tr("END"), tr("OUTCOME"), tr("INTERNAL"), tr("EXTERNAL"), tr("ACTIVITY"))
            for item in statistics.pomodoros {
                add(
                    [zone.dateAndTime(item.start), zone.time(item.end), item.outcome.word], .init(item.interruptions),
                    item.activity ?? "")
            }
        case .days:
            table = Table(tr("DAY"), tr("POMODOROS"), tr("ACTIVITIES DONE"), tr("INTERNAL"), tr("EXTERNAL"))
            for day in statistics.days {
                add(
                    [
                        "\(Day.shortWeekdayWords[day.day.weekday]) \(day.day)", "\(day.pomodoros)",
                        "\(day.activitiesDone)",
                    ], day.interruptions)
            }
        case .hours:
            table = Table(tr("HOUR"), tr("POMODOROS"), tr("INTERNAL"), tr("EXTERNAL"))
            for (hour, counts) in statistics.hours.enumerated() {
                add([hour.padded(to: 2), "\(statistics.pomodorosByHour[hour])"], counts)
            }
        case .weekdays:
            table = Table(tr("DAY"), tr("INTERNAL"), tr("EXTERNAL"))
            for (name, counts) in zip(Day.weekdayWords, statistics.weekdays) { add([name], counts) }
        case .estimates:
            table = Table(tr("POMODOROS"), tr("ACTIVITY"))
            for activity in statistics.estimates.activities {
                table.add([activity.progressCell, .init(activity.name)], [:])
            }
            return table.text + "\n" + estimates
        }
        return table.text
    }

    private var totals: String {
        func figures(_ pomodoros: Int, _ done: Int, _ counts: Interruption.Counts) -> [Table.Cell] {
            ["\(pomodoros)", "\(done)", "\(counts.internal)", "\(counts.external)"]
        }
        var table = Table("", tr("POMODOROS"), tr("ACTIVITIES DONE"), tr("INTERNAL"), tr("EXTERNAL"))
        if let last = statistics.days.last {
            table.add(["\(last.day)"] + figures(last.pomodoros, last.activitiesDone, last.interruptions), [:])
        }
        let period = Table.Cell(statistics.days.count.dayCount)
        table.add([period] + figures(statistics.executed, statistics.activitiesDone, statistics.interruptions), [:])
        table.add([.init(tr("All time")), "\(statistics.total)", "", "", ""], [:])
        return table.text
    }

    private var estimates: String { Style.bold(tr("Estimates")) + "\n" + statistics.estimates.summary + "\n" }
}
