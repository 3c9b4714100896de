import Bus
import Notation
import Text

extension Scanner {
    mutating func timeOfDay() throws(Mistake) -> TimeOfDay {
        guard let event = take(SunEvent.self) else {
            return try .clock(sinceMidnight: clockTime(otherWords: SunEvent.allCases.map(\.rawValue)))
        }
        let isLater = take("+")
        guard isLater || takeMinus() else { return .sun(event, offset: .zero) }
        let sign = isLater ? 1 : -1
        let start = next
        let offset = try duration()
        guard offset <= .hours(24) else {
            throw mistake(tr("this is too far from \(event.rawValue)"), tr("the most is 24h"), at: start)
        }
        return .sun(event, offset: .seconds(sign * offset.seconds))
    }

    /// The `17:00` of `2027-03-14 17:00`, if it is there.
    mutating func takeTimeAfterDate() throws(Mistake) -> Span? {
        guard take(anyOf: ["at", "T"]) || peek?.isDigit == true || isAt("noon") else { return nil }
        return try clockTime()
    }

    static var dailyAdvice: String { tr("a time holds each day, so \"at 08:00\" is enough") }

    /// The `for D` after `free`, or zero if there is none. `for the next` and `for the last` are left.
    mutating func freeLength() throws(Mistake) -> Span {
        guard !isAt("for the"), take("for") else { return .zero }
        return try duration()
    }
}
