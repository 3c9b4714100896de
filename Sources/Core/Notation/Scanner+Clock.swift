import Bus
import Text

extension Scanner {
    /// The time since midnight. `otherWords` are what else could have stood here.
    package mutating func clockTime(otherWords: [String] = []) throws(Mistake) -> Span {
        if take("noon") { return .hours(12) }
        if take("midnight") { return .zero }
        let start = next
        guard var hour = takeWhole() else {
            throw expected(
                tr("a time"), like: otherWords + ["noon", "midnight"],
                tr("write one such as 07:30, 7pm or \(otherWords.isEmpty ? "noon" : "sunset")"))
        }
        let minute = takeClockPart()
        let second = minute == nil ? nil : takeClockPart()
        let halves = [(["am", "a.m."], true), (["pm", "p.m."], false)]
        let isMorning = halves.first { take(anyOf: $0.0) }?.1
        let typed = text(from: start)
        guard minute != nil || isMorning != nil else {
            let advice =
                switch hour {
                case 1...11: tr("write \(hour)am or \(hour)pm, or \(hour.padded(to: 2)):00")
                case ...24: tr("write \(hour.padded(to: 2)):00")
                default: tr("write one such as 07:30 or 7pm")
                }
            throw mistake(tr("\"\(typed)\" is not a whole time"), advice, at: start)
        }
        let isEndOfDay = hour == 24 && minute == 0 && (second ?? 0) == 0
        guard isMorning == nil ? hour < 24 || isEndOfDay : (1...12).contains(hour), (minute ?? 0) < 60,
            (second ?? 0) < 60
        else {
            throw mistake(
                tr("there is no time \"\(typed)\""), tr("write one such as 07:30, 19:30 or 7:30pm"), at: start)
        }
        if let isMorning { hour = hour % 12 + (isMorning ? 0 : 12) }
        return .hours(hour % 24) + .minutes(minute ?? 0) + .seconds(second ?? 0)
    }

    private mutating func takeClockPart() -> Int? {
        guard let mark = character(at: position), ":.".contains(mark),
            (1...3).map({ character(at: position + $0)?.isDigit == true }) == [true, true, false]
        else { return nil }
        position += 1
        return takeWhole()
    }
}
