import Bus
import Text
import Zones

/// The statistics as rows, for scripts and spreadsheets.
extension Statistics {
    package enum Table: String, Keyword {
        case pomodoros, days, hours, weekdays, estimates, activities, lists

        /// A new column goes last, since spreadsheets go by position.
        package var columns: [String] {
            switch self {
            case .pomodoros:
                ["activity", "start", "end", "outcome", "internal", "external", "id", "activity_id", "minutes"]
            case .days: ["day", "pomodoros", "activities_done", "internal", "external", "planned", "minutes"]
            case .hours: ["hour", "pomodoros", "internal", "external"]
            case .weekdays: ["weekday", "internal", "external", "pomodoros"]
            case .estimates: ["name", "estimate", "executed", "done_at", "first_estimate", "activity_id"]
            case .activities: ["activity", "pomodoros", "minutes", "list", "activity_id"]
            case .lists: ["list", "pomodoros", "minutes"]
            }
        }
    }

    package func rows(of table: Table) -> [JSONObject] {
        cells(of: table).map { JSONObject(members: zip(table.columns, $0).map { .init(key: $0, value: $1.json) }) }
    }

    /// One value of a table.
    private enum Cell {
        /// What the user has written, which a spreadsheet must not take for a formula.
        case name(String?)
        case word(String?)
        case count(Int?)
        case minutes(Span)
        case time(Instant?)

        var json: JSON {
            switch self {
            case .name(let text), .word(let text): text?.json ?? .null
            case .count(let count): count?.json ?? .null
            case .minutes(let span): span.minutes.json
            case .time(let time): time?.json ?? .null
            }
        }

        func csv(in zone: Zone) -> String {
            switch self {
            case .name(let text): return text?.asSpreadsheetText ?? ""
            case .word(let text): return text ?? ""
            case .count(let count): return count.map(String.init) ?? ""
            case .minutes: return json.description
            case .time(nil): return ""
            case .time(let time?):
                let text = Instant(seconds: zone.clock(at: time)).description.utf8.dropLast()
                return String(decoding: text.map { $0 == UInt8(ascii: "T") ? UInt8(ascii: " ") : $0 }, as: UTF8.self)
            }
        }
    }

    private func cells(of table: Table) -> [[Cell]] {
        func cells(_ counts: Interruption.Counts) -> [Cell] { [.count(counts.internal), .count(counts.external)] }
        func cells(_ share: Share) -> [Cell] {
            [.name(share.name), .count(share.figures.pomodoros), .minutes(share.figures.time)]
        }
        switch table {
        case .pomodoros:
            return pomodoros.map { row in
                let counts = Interruption.Counts(row.interruptions)
                return [
                    .name(row.activity), .time(row.start), .time(row.end), .word(row.outcome.rawValue),
                    .count(counts.internal), .count(counts.external), .name(row.id), .name(row.activityID ?? row.opp),
                    .minutes(row.length),
                ]
            }
        case .days:
            return days.map {
                [.word($0.day.description), .count($0.figures.pomodoros), .count($0.activitiesDone)]
                    + cells($0.figures.interruptions) + [.count($0.planned), .minutes($0.figures.time)]
            }
        case .hours:
            return hours.enumerated().map { [.count($0), .count($1.pomodoros)] + cells($1.interruptions) }
        case .weekdays:
            return zip(Day.weekdayNames, weekdays).map {
                [.word($0)] + cells($1.interruptions) + [.count($1.pomodoros)]
            }
        case .estimates:
            return estimates.entries.map {
                [
                    .name($0.activity.name), .count($0.activity.estimate), .count($0.executed),
                    .time($0.activity.doneAt),
                    .count($0.first), .name($0.activity.id),
                ]
            }
        case .activities:
            return activities.map { cells($0) + [.name($0.project), .name($0.id)] }
        case .lists:
            return projects.map(cells)
        }
    }

    package var data: JSONObject {
        let estimates = estimates
        let accuracy = JSONObject([
            "estimated": estimates.estimated, "executed": estimates.executed, "exact": estimates.exact,
            "took_longer": estimates.tookLonger, "took_less": estimates.tookLess,
        ])
        var data =
            JSONObject([
                "from": days.first?.day.description, "to": days.last?.day.description, "total": total,
                "executed": executed, "activities_done": activitiesDone,
            ]) + interruptions.data + JSONObject(["accuracy": accuracy])
        for table in Table.allCases { data[table.rawValue] = rows(of: table).json }
        return data
    }

    /// RFC 4180, with local times as spreadsheets read them.
    package func csv(of table: Table, in zone: Zone) -> String {
        var text = table.columns.joined(separator: ",") + "\r\n"
        for row in cells(of: table) {
            for index in row.indices {
                text += row[index].csv(in: zone)
                text += index == row.count - 1 ? "\r\n" : ","
            }
        }
        return text
    }
}
