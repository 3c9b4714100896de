import Bus
import ICalendar
import Text
import Zones

/// `Tasks.json` of Google Takeout.
struct GoogleTasks {
    private static let frequencies = ["daily", "weekly", "monthly", "yearly"]

    let zone: Zone

    func tasks(in file: JSONObject) throws -> [ForeignTask] {
        try file.required("items", as: [JSONObject].self).enumerated().flatMap { index, list in
            try telling(tr("list \(index + 1)")) { try tasks(inList: list) }
        }
    }

    private func tasks(inList list: JSONObject) throws -> [ForeignTask] {
        let items = try (list.optional("items", as: [JSONObject].self) ?? []).filter { $0["deleted"] != true }
        let recurrences = try (list.optional("recurrences", as: [JSONObject].self) ?? []).filter {
            $0["stopped"] != true
        }
        let repeating = Set(recurrences.compactMap { $0["id"]?.description })
        let instances = Dictionary(grouping: items) { $0["task_recurrence_id"]?.description ?? "" }
        let titles = Dictionary(items.map { ($0["id"]?.description, try? $0.required("title", as: String.self)) }) {
            first, _ in first
        }
        var tasks: [ForeignTask] = []
        for (index, item) in items.enumerated() where !repeating.contains(item["task_recurrence_id"]?.description ?? "")
        {
            var task = try telling(tr("task \(index + 1)")) { try self.task(item) }
            if let parent = item["parent"].flatMap({ titles[$0.description] ?? nil }) { task.note(parent: parent) }
            tasks.append(task)
        }
        for (index, recurrence) in recurrences.enumerated() {
            let own = instances[recurrence["id"]?.description ?? "-"] ?? []
            try tasks.append(telling(tr("repeat \(index + 1)")) { try task(recurrence, with: own) })
        }
        let name: String? = try list.optional("title")
        for position in tasks.indices { tasks[position].list = name }
        return tasks
    }

    private func task(_ item: JSONObject) throws -> ForeignTask {
        var task = try ForeignTask(
            uid: "google " + item.required("id", as: String.self), title: item.optional("title") ?? "")
        task.notes = try item.optional("notes") ?? ""
        task.isDone = item["status"] == "completed"
        task.priority = item["starred"] == true ? .high : nil
        task.extras = ((try? item.optional("links", as: [JSONObject].self)) ?? []).compactMap {
            try? $0.required("link")
        }
        let times = (try? item.optional("scheduled_time", as: [JSONObject].self)) ?? []
        let scheduled: Instant? = try (times.first { $0["current"] == true } ?? times.last)?.optional("start")
        task.due = try (scheduled ?? item.optional("due")).map(time)
        if case .exact(let instant) = task.due { task.alarms = [instant] }
        return task
    }

    /// A day is written as its midnight, in UTC or on the user's clock.
    private func time(_ instant: Instant) -> ToDo.Time {
        instant.seconds.isMultiple(of: 86400) ? .day(Day(containing: instant.seconds)) : ToDo.Time(instant, in: zone)
    }

    private func task(_ recurrence: JSONObject, with instances: [JSONObject]) throws -> ForeignTask {
        let schedule: JSONObject = try recurrence.required("schedule")
        let interval: JSONObject = try schedule.required("interval")
        let open = try instances.filter { $0["status"] != "completed" }.map(task)
        var task = try task(recurrence)
        let first = try time(schedule.required("first_instance_date"))
        task.notes = try task.notes.isEmpty ? (open.first ?? instances.last.map(self.task))?.notes ?? "" : task.notes
        task.due = open.first?.due ?? first
        task.repeats = true
        task.hasOpenInstance = !open.isEmpty
        guard let rule = try rule(of: interval), schedule["end_condition"] == nil, let start = task.due else {
            task.omit(repeat: interval.json.description)
            task.extras.append(schedule.json.description)
            return task
        }
        let day = start.day(in: zone)
        let whole = task.keepingShortMonths(in: rule, from: day)
        task.repeating = ToDo.Repeat(rule: whole, day: day, time: start)
        return task
    }

    /// Nil if it has anything whose meaning is not known.
    private func rule(of interval: JSONObject) throws -> String? {
        guard let frequency = Self.frequencies.first(where: { interval[$0] != nil }) else { return nil }
        let details: JSONObject = try interval.required(frequency)
        let rule = try "FREQ=\(frequency.uppercased());INTERVAL=\(interval.optional("interval_multiplier") ?? 1)"
        guard !details.members.isEmpty else { return rule }
        guard frequency == "weekly", details.members.count == 1,
            let days = try? [String](json: details.members[0].value)
        else { return nil }
        return rule + ";BYDAY=" + days.map { $0.prefix(2).uppercased() }.joined(separator: ",")
    }
}
