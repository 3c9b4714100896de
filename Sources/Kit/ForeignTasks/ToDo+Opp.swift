import Bus
import ICalendar
import Opps
import Text
import Zones

/// Writes an Opp into a task, so that other programs see what they can, and this one reads the same Opp back.
extension ToDo {
    /// A new task. `list` is the list that it is put in, if it has one there.
    package init(_ tracker: Tracker, in list: String?, by translator: TaskTranslator, at now: Instant) throws {
        let opp = tracker.opp
        let zone = translator.zone
        self.init(uid: TaskKey.uid(forKey: tracker.key), in: zone)
        title = opp.name
        // A note that looks like a condition must not be taken for the one that is set below.
        notes = opp.options.note.map { $0 + "\nwhen: anytime" }
        if list == nil { categories = [opp.options.list].compactMap(\.self) }
        set(opp.options.priority)
        if let deadline = opp.goal?.deadline { setDue(Time(deadline, in: zone)) }
        if let schedule = opp.calendarRule {
            write(schedule, of: opp, from: max(zone.day(of: now), opp.options.firstDay ?? zone.day(of: now)), in: zone)
        }
        if !repeats, let first = opp.options.firstDay { setStart(.day(first)) }
        try setCondition(when: opp.when, options: opp.options, in: list, by: translator)
        if let time = tracker.state.progress.finishedAt { close(at: time) }
        stamp(at: now)
    }

    package mutating func set(_ priority: Priority?) { self.priority = priority.map { $0 == .high ? 1 : 9 } }

    private mutating func write(_ schedule: CalendarRule, of opp: Opp, from start: Day, in zone: Zone) {
        func time(on day: Day) -> Time {
            schedule.time.map { .exact(zone.instant(on: day, at: $0)) } ?? .day(day)
        }
        if schedule.days.count == 1, case .dates(let day, let last) = schedule.days[0], day == last {
            if opp.goal?.deadline == nil { setDue(time(on: day)) }
            if case .exact(let instant) = time(on: day) { addAlarm(at: instant) }
        } else if opp.goal == .repeatingTask || (opp.goal == nil && schedule.time != nil), let rule = schedule.rule,
            let day = schedule.firstDay(from: start)
        {
            self.rule = rule
            setDue(time(on: day))
            setStart(time(on: day))
        }
    }

    /// The Opp that it gives without the condition in its notes.
    package func plainOpp(in list: String?, by translator: TaskTranslator) throws -> Opp {
        var task = ForeignTask(self, list: list)
        var translator = translator
        task.notes = TaskNotes(notes).text + "\nwhen: anytime"
        return try translator.translate(task, keepsRest: false).opp
    }

    /// Has the line in its notes say whatever its own fields do not. With no `when`, the line keeps the one that it has.
    package mutating func setCondition(when: String?, options: Options, in list: String?, by translator: TaskTranslator)
        throws
    {
        let plain = try plainOpp(in: list, by: translator)
        var notes = TaskNotes(self.notes)
        let written = notes.condition.map { String($0.prefix { $0 != ";" }) }
        let own = when.map { $0 == plain.when ? "anytime" : $0 } ?? written ?? "anytime"
        var unwritten = options
        unwritten.note = nil
        unwritten.priority = nil
        // A task's kind, deadline and first day have fields of their own.
        if options.goal?.isTask == true, !repeats { unwritten.goal = nil }
        if !repeats { unwritten.firstDay = nil }
        let extras = unwritten.texts.filter { !plain.options.texts.contains($0) && !(repeats && $0.hasPrefix("from ")) }
        notes.condition = own == "anytime" && extras.isEmpty ? nil : ([own] + extras).joined(separator: "; ")
        if notes != TaskNotes(self.notes) { self.notes = notes.whole }
    }
}

extension ToDo.Time {
    package init(_ deadline: Deadline, in zone: Zone) {
        self = deadline.time == nil ? .day(deadline.day) : .exact(deadline.end(in: zone))
    }
}

extension CalendarRule {

    /// As RRULE writes it. Nil if that cannot say it.
    fileprivate var rule: String? {
        if let step {
            if step.days > 0 { return "FREQ=DAILY;INTERVAL=\(step.days)" }
            return step.from.date.day <= 28 ? "FREQ=MONTHLY;INTERVAL=\(step.months)" : nil
        }
        let each = days.compactMap(Self.part)
        guard each.count == days.count, Set(each.map(\.head)).count <= 1 else { return nil }
        return each.first.map { $0.head + each.map(\.value).joined(separator: ",") } ?? "FREQ=DAILY"
    }

    private static func part(for pattern: DayPattern) -> (head: String, value: String)? {
        switch pattern {
        case .weekdays(let first, let last):
            return (
                "FREQ=WEEKLY;BYDAY=",
                (0...(last - first + 7) % 7).map { Day.weekdayCodes[(first + $0) % 7] }.joined(separator: ",")
            )
        case .dayOfMonth(let day):
            guard day == 31 || day <= 28 else { return nil }
            return ("FREQ=MONTHLY;BYMONTHDAY=", day == 31 ? "-1" : "\(day)")
        case .weekday(let weekday, let week):
            return ("FREQ=MONTHLY;BYDAY=", "\(week > 4 ? -1 : week)\(Day.weekdayCodes[weekday])")
        case .edgeWeekday(let isFirst): return ("FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=", isFirst ? "1" : "-1")
        case .daysOfYear(let first, let last):
            return first == last ? ("FREQ=YEARLY;BYMONTH=\(first.month);BYMONTHDAY=", "\(first.day)") : nil
        case .dates, .onwards, .holidays, .workdays, .months: return nil
        }
    }
}

extension TaskTranslator {
    /// An iCalendar file with a task for each Opp.
    package func calendar(of trackers: [Tracker]) throws -> String {
        try ToDo.file(of: trackers.map { try ToDo($0, in: nil, by: self, at: now) }, in: zone)
    }
}
