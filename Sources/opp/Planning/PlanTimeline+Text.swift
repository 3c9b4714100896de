import Bus
import Commands
import Daemon
import Opps
import Text

extension PlanTimeline {
    /// A heading for each day, and a line for each item.
    var text: String {
        days.map { day in
            let lines = items(on: day).map { "  \(times(of: $0, on: day))  \($0.line)\n" }

            let heading = Style.bold(day.longWords)
            return heading + "\n" + (lines.isEmpty ? "  " + Style.dim(tr("free")) + "\n" : lines.joined())
        }.joined()
    }

    private func times(of item: Item, on day: Day) -> String {
        let start = zone.day(of: item.span.from) < day ? "00:00" : zone.time(item.span.from)
        return "\(start)–\(zone.day(of: item.span.to) > day ? "24:00" : zone.time(item.span.to))"
    }
}

extension PlanTimeline.Item {
    fileprivate var line: String {
        switch kind {
        case .event: Style.dim("▒ " + title)
        case .trip: Style.dim("→ " + tr("on the way to \(title)"))
        case .pomodoro: "\(Style.red("●")) \(Style.plain(title.isEmpty ? tr("(nothing picked)") : title))"
        case .underWay: "\(Style.green("◆")) \(Style.plain(title)) \(Style.dim(tr("(now)")))"
        case .slot:
            "\(Style.green("◆")) \(Style.plain(title))"
                + (slot?.isPinned == true ? " " + Style.dim(tr("(pinned)")) : "")
        }
    }
}
