import Bus
import ICalendar
import Text
import Zones

/// What `task export` prints.
struct Taskwarrior {
    private static let namedRepeats = [
        "daily": "1d", "day": "1d", "weekly": "1w", "week": "1w", "sennight": "1w", "biweekly": "2w", "fortnight": "2w",
        "monthly": "1mo", "month": "1mo", "bimonthly": "2mo", "quarterly": "3mo", "semiannual": "6mo", "annual": "1y",
        "yearly": "1y", "year": "1y", "biannual": "2y", "biyearly": "2y",
    ]

    let zone: Zone

    func tasks(in all: [JSONObject]) throws -> [ForeignTask] {
        // A repeating task comes as a template, and again as each instance of it.
        let templates = Set(all.filter { $0["status"] == "recurring" }.compactMap { $0["uuid"]?.description })
        let open = Dictionary(grouping: all.filter { $0["status"] == "pending" || $0["status"] == "waiting" }) {
            $0["parent"]?.description ?? ""
        }
        let titles = Dictionary(
            all.map { (try? $0.required("uuid", as: String.self), try? $0.required("description", as: String.self)) }
        ) { first, _ in first }
        return try all.enumerated().compactMap { index, item in
            guard item["status"] != "deleted", !templates.contains(item["parent"]?.description ?? "") else {
                return nil
            }
            return try telling(tr("task \(index + 1)")) {
                var task = try task(item, instances: open[item["uuid"]?.description ?? "-"] ?? [])
                let needed =
                    (try? item.optional("depends", as: [String].self))
                    ?? (try? item.optional("depends", as: String.self))?.split(separator: ",").map(String.init)
                for title in (needed ?? []).compactMap({ titles[$0] ?? nil }) {
                    task.extras.append(tr("After: \(title)"))
                    task.omissions.append(tr("It does not wait for \"\(title)\"."))
                }
                return task
            }
        }
    }

    private func task(_ item: JSONObject, instances: [JSONObject]) throws -> ForeignTask {
        let title: String = try item.required("description")
        var task = try ForeignTask(uid: item.optional("uuid") ?? "taskwarrior " + title, title: title)
        task.notes = try (item.optional("annotations", as: [JSONObject].self) ?? []).map {
            try $0.required("description", as: String.self)
        }.joined(separator: "\n")
        task.list = try item.optional("project")
        task.priority = try ["H": .high, "L": .low][item.optional("priority") ?? ""]
        task.isDone = item["status"] == "completed"
        task.due = try time("due", in: item)
        task.start = try time("wait", in: item) ?? time("scheduled", in: item)
        task.extras = try [(item.optional("tags", as: [String].self) ?? []).map { "#" + $0 }.joined(separator: " ")]
        guard item["status"] == "recurring", let period: String = try item.optional("recur") else { return task }
        task.repeats = true
        task.due =
            try instances.compactMap { try time("due", in: $0) }.min { $0.instant(in: zone) < $1.instant(in: zone) }
            ?? task.due
        guard let due = task.due, let rule = Self.rule(every: period) else {
            task.omit(repeat: period)
            task.extras.append("recur:" + period)
            return task
        }
        task.hasOpenInstance = !instances.isEmpty
        let day = due.day(in: zone)
        let whole = task.keepingShortMonths(in: rule, from: day)
        task.repeating = try ToDo.Repeat(
            rule: whole, day: day, time: due, lastDay: time("until", in: item)?.day(in: zone))
        return task
    }

    /// As in "weekly", "3d", "2 months" and "P1M".
    private static func rule(every period: String) -> String? {
        let text = period.lowercased()
        if text == "weekdays" { return "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR" }
        guard let match = (namedRepeats[text] ?? text).wholeMatch(of: #/(pt?)?(\d{1,4}) ?([a-z]+)/#),
            let count = Int(match.2)
        else { return nil }
        let unit = match.3
        if unit.hasPrefix("min") || (unit == "m" && match.1 == "pt") { return "FREQ=MINUTELY;INTERVAL=\(count)" }
        if unit.hasPrefix("q") { return "FREQ=MONTHLY;INTERVAL=\(3 * count)" }
        return ["h": "HOURLY", "d": "DAILY", "w": "WEEKLY", "m": "MONTHLY", "y": "YEARLY"][unit.prefix(1)].map {
            "FREQ=\($0);INTERVAL=\(count)"
        }
    }

    private func time(_ key: String, in item: JSONObject) throws -> ToDo.Time? {
        guard let text: String = try item.optional(key) else { return nil }
        let digits = Array(text)
        func part(_ range: Range<Int>) -> String { String(digits[range]) }
        let full =
            digits.count == 16
            ? "\(part(0..<4))-\(part(4..<6))-\(part(6..<11)):\(part(11..<13)):\(part(13..<16))" : text
        guard let instant = Timestamp(full)?.instant else {
            throw Fault("\(key): \(text.json.isNot(tr("a time such as 20270314T090000Z")))")
        }
        return ToDo.Time(instant, in: zone)
    }
}
