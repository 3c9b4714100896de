import Bus
import ICalendar
import Text
import Zones

extension ForeignTask {
    /// An RRULE from a late day would skip the months that lack it, where these programs take the month's last day.
    mutating func keepingShortMonths(in rule: String, from first: Day) -> String {
        guard rule.hasPrefix("FREQ=MONTHLY"), first.date.day > 28 else { return rule }
        if first.date.day < 31 { omissions.append(tr("It repeats on the last day of the month.")) }
        return rule + ";BYMONTHDAY=-1"
    }
}

extension ToDo.Time {
    /// The start of a day stands for that day.
    init(_ instant: Instant, in zone: Zone) {
        let day = zone.day(of: instant)
        self = zone.start(of: day) == instant ? .day(day) : .exact(instant)
    }
}

/// Says where in a file an error is.
func telling<Value>(_ place: @autoclosure () -> String, _ read: () throws -> Value) throws -> Value {
    do { return try read() } catch { throw Fault("\(place()): \(error)") }
}
