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
        guard !statistics.isEmpty else {
            return tr("No Pomodoros yet. Try: opp pomodoro start NAME") + "\n"
        }
        let days = statistics.days.suffix(30)
        let dates = days.map {
            $0.day.weekday == 0 ? "\($0.day.date.day) \(Day.monthWords[$0.day.date.month - 1].prefix(3))" : ""
        }
        let hours = (0..<24).map { $0 % 3 == 0 ? $0.padded(to: 2) : "" }
        let charts = [
            ColumnChart(tr("Pomodoros by day"), days.map(\.figures.pomodoros), labels: dates, .red),
            ColumnChart(tr("Pomodoros by hour"), statistics.hours.map(\.pomodoros), labels: hours, .red),
            ColumnChart(
                tr("Internal interruptions by hour"), statistics.hours.map(\.interruptions.internal), labels: hours,
                .yellow),
            ColumnChart(
                tr("External interruptions by hour"), statistics.hours.map(\.interruptions.external), labels: hours,
                .yellow),
            ColumnChart(
                tr("Interruptions by weekday"), statistics.weekdays.map(\.interruptions.total),
                labels: Day.shortWeekdayWords, .yellow
            ),
            ColumnChart(tr("Interruptions by day"), days.map(\.figures.interruptions.total), labels: dates, .yellow),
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
            table = Table("ID", tr("START"), tr("END"), tr("OUTCOME"), tr("INTERNAL"), tr("EXTERNAL"), tr("ACTIVITY"))
            for row in statistics.pomodoros {
                let cells = [row.shortID, zone.dateAndTime(row.start), zone.time(row.end), row.outcome.word]
                add(cells, .init(row.interruptions), row.activity ?? "")
            }
        case .days:
            table = Table(
                tr("DAY"), tr("POMODOROS"), tr("PLANNED"), tr("ACTIVITIES DONE"), tr("INTERNAL"), tr("EXTERNAL"))
            let weekdays = Day.shortWeekdayWords
            for day in statistics.days {
                let counts = ["\(day.figures.pomodoros)", day.planned.map(String.init) ?? "-", "\(day.activitiesDone)"]
                add(["\(weekdays[day.day.weekday]) \(day.day)"] + counts, day.figures.interruptions)
            }
        case .hours:
            table = Table(tr("HOUR"), tr("POMODOROS"), tr("INTERNAL"), tr("EXTERNAL"))
            for (hour, figures) in statistics.hours.enumerated() {
                add([hour.padded(to: 2), "\(figures.pomodoros)"], figures.interruptions)
            }
        case .weekdays:
            table = Table(tr("DAY"), tr("POMODOROS"), tr("INTERNAL"), tr("EXTERNAL"))
            for (name, figures) in zip(Day.weekdayWords, statistics.weekdays) {
                add([name, "\(figures.pomodoros)"], figures.interruptions)
            }
        case .estimates:
            return estimatesTable.text + "\n" + estimates
        case .activities:
            table = Table(tr("POMODOROS"), tr("MINUTES"), tr("LIST"), tr("ACTIVITY"))
            for share in statistics.activities {
                table.add(share.cells + [.init(share.project ?? "-"), .init(share.name ?? "-")], [:])
            }
        case .lists:
            table = Table(tr("POMODOROS"), tr("MINUTES"), tr("LIST"))
            for share in statistics.projects { table.add(share.cells + [.init(share.name ?? tr("In no list"))], [:]) }
        }
        return table.text
    }

    private var estimatesTable: Table {
        var table = Table(tr("TAKEN"), tr("FIRST ESTIMATE"), tr("LAST ESTIMATE"), tr("ACTIVITY"))
        for entry in statistics.estimates.entries {
            let taken = Table.Cell("\(entry.executed)", entry.executed > entry.first ? .yellow : .plain)
            let last = entry.activity.estimate.map(String.init) ?? "-"
            table.add([taken, "\(entry.first)", .init(last), .init(entry.activity.name)], [:])
        }
        return table
    }

    private var totals: String {
        func figures(_ pomodoros: Int, _ done: Int, _ counts: Interruption.Counts) -> [Table.Cell] {
            ["\(pomodoros)", "\(done)", "\(counts.internal)", "\(counts.external)"]
        }
        var table = Table("", tr("POMODOROS"), tr("ACTIVITIES DONE"), tr("INTERNAL"), tr("EXTERNAL"))
        if let last = statistics.days.last {
            table.add(
                ["\(last.day)"] + figures(last.figures.pomodoros, last.activitiesDone, last.figures.interruptions), [:])
        }
        let period = Table.Cell(statistics.days.count.dayCount)
        table.add([period] + figures(statistics.executed, statistics.activitiesDone, statistics.interruptions), [:])
        table.add([.init(tr("All time")), "\(statistics.total)", "", "", ""], [:])
        return table.text
    }

    private var estimates: String { Style.bold(tr("Estimates")) + "\n" + statistics.estimates.summary + "\n" }
}

extension Statistics.Share {
    fileprivate var cells: [Table.Cell] { ["\(figures.pomodoros)", .init(figures.time.minutes.shortText)] }
}
