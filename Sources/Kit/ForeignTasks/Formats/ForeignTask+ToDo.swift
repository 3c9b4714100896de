import Bus
import ICalendar
import Opps
import Text

extension ForeignTask {
    /// `list` is the name of the list that it is in, where its file does not say.
    package init(_ toDo: ToDo, list: String?) {
        self.init(uid: toDo.uid ?? toDo.text.fingerprint, title: toDo.title ?? "", notes: toDo.notes ?? "")
        self.list = list ?? toDo.calendarName ?? toDo.categories.first
        if let level = toDo.priority, level != 5 { priority = level < 5 ? .high : .low }
        start = toDo.start
        due = toDo.due
        isDone = toDo.isClosed
        alarms = toDo.alarms.compactMap(\.self)
        placeAlarms = toDo.placeAlarms
        repeats = toDo.repeats
        repeating = isDone ? nil : toDo.openRepeat
        if let repeating {
            alarmLeads = toDo.alarmLeads
            if let start, let due {
                startsAheadOfDue = due.instant(in: .utc) - start.instant(in: .utc) >= .days(1)
            }
            due = due.map { _ in repeating.time }
        } else if let rule = toDo.rule, !isDone {
            omissions.append(tr("Its repeat (\(rule)) gives no date, so it comes only once."))
            extras.append("RRULE:" + rule)
        }
        if alarms.count < toDo.alarms.count { omissions.append(tr("One of its alarms has no time that can be read.")) }
        let tags = toDo.categories.filter { $0 != self.list }.map { "#" + $0 }.joined(separator: " ")
        let position = placeAlarms.isEmpty ? toDo.position.map { "geo:\($0)" } : nil
        extras += [toDo.text(of: "LOCATION"), position, toDo.text(of: "URL"), tags].compactMap(\.self)
    }

    static func all(inCalendar bytes: [UInt8], for translator: TaskTranslator) throws -> [ForeignTask] {
        let toDos = try ToDo.all(in: bytes, zone: translator.zone)
        guard !toDos.isEmpty else {
            throw Fault(tr("it has no tasks; a calendar of events is added with \"opp calendar add\""))
        }
        let titles = Dictionary(toDos.map { ($0.uid, $0.title ?? "") }) { first, _ in first }
        return toDos.map { toDo in
            var task = ForeignTask(toDo, list: nil)
            if let parent = toDo.parent.flatMap({ titles[$0] }) { task.note(parent: parent) }
            return task
        }
    }

    mutating func note(parent title: String) { extras.append(tr("Part of: \(title)")) }
}
