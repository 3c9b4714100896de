import Bus
import Text
import Zones

/// The statistics as rows, for scripts and spreadsheets.
extension Statistics {
    package enum Table: String, Keyword {
        case pomodoros, days, hours, weekdays, estimates

        package var columns: [String] {
            switch self {
            case .pomodoros: ["activity", "start", "end", "outcome", "internal", "external"]
            case .days: ["day", "pomodoros", "activities_done", "internal", "external"]
            case .hours: ["hour", "pomodoros", "internal", "external"]
            case .weekdays: ["weekday", "internal", "external"]
            case .estimates: ["name", "estimate", "executed", "done_at"]
            }
        }
    }

    package func rows(of table: Table) -> [JSONObject] {
        switch table {
        case .pomodoros: pomodoros.map(\.data)
        case .days:
            days.map {
                JSONObject(["day": $0.day.description, "pomodoros": $0.pomodoros, "activities_done": $0.activitiesDone])
                    + $0.interruptions.data
            }
        case .hours: hours.enumerated().map { JSONObject(["hour": $0, "pomodoros": pomodorosByHour[$0]]) + $1.data }
        case .weekdays: zip(Day.weekdayNames, weekdays).map { JSONObject(["weekday": $0]) + $1.data }
        case .estimates:
            estimates.activities.map {
                JSONObject(["name": $0.name, "estimate": $0.estimate, "executed": $0.executed, "done_at": $0.doneAt])
            }
        }
    }

    package var data: JSONObject {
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
        func cell(_ column: String, _ value: JSON?) -> String {
            guard case .string(let text) = value else { return value == .null ? "" : value?.description ?? "" }
            if ["start", "end", "done_at"].contains(column), let time = Timestamp(text)?.instant {
                return String(Instant(seconds: zone.clock(at: time)).description.dropLast().replacing("T", with: " "))
            }
            return ["activity", "name"].contains(column) ? text.asSpreadsheetText : text
        }
        let lines = [table.columns] + rows(of: table).map { row in table.columns.map { cell($0, row[$0]) } }
        return lines.map { $0.joined(separator: ",") + "\r\n" }.joined()
    }
}
