import Bus
import ICalendar
import Opps
import Text
import Zones

extension TaskTranslator {
    /// Nil if the language cannot say it. `arrivals` are the conditions of its place alarms.
    func rule(of repeating: ToDo.Repeat, in task: inout ForeignTask, at arrivals: [String]) -> String? {
        guard let rule = RepeatConditions(repeating.rule, first: repeating.day), var conditions = rule.conditions else {
            return nil
        }
        let start = repeating.time.instant(in: zone)
        let shift = repeating.day.distance(to: repeating.time.day(in: zone))
        if let step = rule.elapsedStep {
            conditions.insert("every \(step) from \(zone.day(of: start)) \(clock(at: start).clockText)", at: 0)
        } else {
            guard let days = shift == 0 ? conditions : shifted(repeating, by: shift) else { return nil }
            let moments = arrivals.isEmpty ? times(of: repeating, in: &task).map { "at \($0.clockText)" } : arrivals
            conditions = days + [moments.count == 1 ? moments[0] : "(\(moments.joined(separator: " or ")))"]
        }
        let first = repeating.day.advanced(by: shift)
        if let last = repeating.lastDay { conditions.append("on \(first)..\(max(first, last.advanced(by: shift)))") }
        let exceptions = repeating.exceptions.prefix(100).map { $0.advanced(by: shift).description }
        if !exceptions.isEmpty { conditions.append("not on " + exceptions.joined(separator: ", ")) }
        if repeating.hasExtras || repeating.exceptions.count > exceptions.count {
            task.omissions.append(tr("Single times that were added to its repeat, or moved, are left out."))
        }
        if task.startsAheadOfDue {
            task.omissions.append(tr("Each time, it comes on its due day and not from its start."))
        }
        if repeating.hasOtherZone {
            task.omitZoneOfRepeat()
        }
        return conditions.joined(separator: " and ") + "; each until done; from \(first)"
    }

    /// The days of a rule whose time falls on another day by the user's clock. That can be said only of one that names no days.
    private func shifted(_ repeating: ToDo.Repeat, by days: Int) -> [String]? {
        repeating.rule.contains("BY")
            ? nil : RepeatConditions(repeating.rule, first: repeating.day.advanced(by: days))?.conditions
    }

    /// The times of its alarms on the day of an instance, or else the instance's own.
    private func times(of repeating: ToDo.Repeat, in task: inout ForeignTask) -> [Span] {
        let start = repeating.time.instant(in: zone)
        let alarms = task.alarmLeads.map { start - $0 }.filter { zone.day(of: $0) == zone.day(of: start) }
        if alarms.count < task.alarmLeads.count {
            task.omissions.append(tr("An alarm that is on another day than the task is left out."))
        }
        guard alarms.isEmpty else { return alarms.prefix(20).map(clock(at:)) }
        if case .exact = repeating.time { return [clock(at: start)] }
        return [settings.routine.usualTime]
    }
}
