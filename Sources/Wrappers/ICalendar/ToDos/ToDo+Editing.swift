import Bus
import Text
import Zones

extension ToDo {
    private static let completionName = "X-OPPORTUNITY-COMPLETION"

    package mutating func close(at time: Instant) { master.close(at: time) }

    package mutating func reopen() {
        master.set("STATUS", to: "NEEDS-ACTION")
        master["COMPLETED"] = nil
        master["PERCENT-COMPLETE"] = nil
        master[Self.completionName] = nil
    }

    /// The last completion that this program has written, and the due time that the task had after it. With it, two devices
    /// that both hear of a completion count it once.
    package var ownCompletion: (id: String, at: Instant)? {
        get {
            let parts = master.text(of: Self.completionName)?.split(separator: " ").map(String.init) ?? []
            guard parts.count == 3, parts[2] == stateMark, let seconds = Int(parts[1]), abs(seconds) < 1 << 36 else {
                return nil
            }
            return (parts[0].percentDecoded, Instant(seconds: seconds))
        }
        set {
            master.set(
                Self.completionName, to: newValue.map { "\($0.id.percentEncoded) \($0.at.seconds) \(stateMark)" })
        }
    }

    /// It changes with each completion, whoever makes that.
    private var stateMark: String { String((series?.current?.instant ?? completedAt)?.seconds ?? 0) }

    /// Its start moves along if it was the same, and its alarms keep their distance.
    package mutating func setDue(_ new: Time?) {
        let old = due
        let oldStart = start
        master["DURATION"] = nil
        master["DUE"] = new.map { line("DUE", $0) }
        guard let new else { return }
        if let oldStart { setStart(oldStart == old ? new : oldStart) }
        guard let old else { return }
        let days = Span.days(old.day(in: zone).distance(to: new.day(in: zone)))
        let shift = if case (.exact(let from), .exact(let to)) = (old, new) { to - from } else { days }
        moveAlarms { $0 + shift }
    }

    /// It takes the form of the due time, as the format demands, and is never after that.
    package mutating func setStart(_ new: Time?) {
        guard var new else {
            master["DTSTART"] = nil
            return
        }
        switch due {
        case .day(let last): new = .day(min(last, new.day(in: zone)))
        case .exact(let last): new = .exact(min(last, new.instant(in: zone)))
        case nil: break
        }
        if new != start { master["DTSTART"] = line("DTSTART", new) }
    }

    /// Nothing of it comes before that time: not its start, its due time or an alarm.
    package mutating func putOff(until time: Instant) {
        let day = zone.day(of: time)
        switch due {
        case .day(let last) where last < day: setDue(.day(day))
        case .exact(let last) where last < time: setDue(.exact(time))
        default: break
        }
        if (start?.day(in: zone) ?? day.advanced(by: -1)) < day { setStart(.day(day)) }
        moveAlarms { max($0, time) }
    }

    /// Says that it has been changed, as other programs expect.
    package mutating func stamp(at time: Instant) {
        master.set("DTSTAMP", to: time.compact)
        master.set("LAST-MODIFIED", to: time.compact)
        let sequence = master.text(of: "SEQUENCE").flatMap { Int32($0) }
        master.set("SEQUENCE", to: String(sequence.map { Int($0) + 1 } ?? 0))
    }

    /// A time that repeats is written with no zone, so that it stays on the user's clock through the year.
    private func line(_ name: String, _ time: Time) -> ContentLine {
        switch time {
        case .day(let day): ContentLine(name + ";VALUE=DATE", day.description.replacing("-", with: ""))
        case .exact(let instant) where repeats:
            ContentLine(name, String(Instant(seconds: zone.clock(at: instant)).compact.dropLast()))
        case .exact(let instant): ContentLine(name, instant.compact)
        }
    }
}

extension Block {
    mutating func close(at time: Instant) {
        set("STATUS", to: "COMPLETED")
        set("COMPLETED", to: time.compact)
        set("PERCENT-COMPLETE", to: "100")
    }
}
