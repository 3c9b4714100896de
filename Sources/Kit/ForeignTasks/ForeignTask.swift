import Bus
import ICalendar
import Opps
import Text

/// A task as another program has it.
package struct ForeignTask {
    package var uid: String
    package var title: String
    /// A line in them that begins with `when:` is a condition.
    package var notes = ""
    package var list: String?
    package var priority: Priority?
    package var start: ToDo.Time?
    package var due: ToDo.Time?
    package var isDone = false
    package var alarms: [Instant] = []
    package var placeAlarms: [ToDo.PlaceAlarm] = []
    package var repeating: ToDo.Repeat?
    /// False if the repeat starts at the first time that it ever had, and not at one that is left to do.
    var hasOpenInstance = true
    /// For one that repeats: whether each instance starts on an earlier day than it is due.
    var startsAheadOfDue = false
    /// For one that repeats: how long before each instance it alerts.
    package var alarmLeads: [Span] = []
    /// Whether it repeats there, whatever it can do here.
    package var repeats = false
    /// A WHEN and options that are known outright. They take the place of the alarms and the repeat.
    var rule: String?
    var length: Span?
    /// What has no place of its own, and goes into the note.
    package var extras: [String] = []
    /// What cannot be carried over, each in a sentence.
    package var omissions: [String] = []

    package var key: String { TaskKey.key(forUID: uid) }

    mutating func omit(repeat rule: some StringProtocol) {
        omissions.append(tr("Its repeat (\(rule)) cannot be said here, so it comes only once."))
    }

    mutating func omitZoneOfRepeat() {
        omissions.append(tr("It repeats by another time zone's clock, and is set by yours."))
    }
}
