import Bus
import Text

/// The parts of the language in the user's own words, as against `description`, which is the language itself.
extension WeatherTest.Kind {
    var word: String {
        switch self {
        case .clear: tr("clear")
        case .cloudy: tr("cloudy")
        case .foggy: tr("foggy")
        case .sunny: tr("sunny")
        case .dry: tr("dry")
        case .raining: tr("raining")
        case .snowing: tr("snowing")
        }
    }
}

extension Comparison {
    func words(_ limit: String) -> String { self == .above ? tr("above \(limit)") : tr("below \(limit)") }
}

extension TimeOfDay {
    var words: String {
        guard case .sun(let event, let offset) = self else { return self == .midnight ? tr("midnight") : description }
        let name =
            switch event {
            case .dawn: tr("dawn")
            case .sunrise: tr("sunrise")
            case .sunset: tr("sunset")
            case .dusk: tr("dusk")
            }
        return offset == .zero ? name : "\(name) \(offset < .zero ? "-" : "+") \(offset)"
    }
}

extension ClockTest {
    var words: String {
        switch self {
        case .after(let time): tr("after \(time.words)")
        case .before(let time): tr("before \(time.words)")
        case .between(let start, let end): tr("between \(start.words) and \(end.words)")
        case .at(let time): tr("at \(time.words)")
        case .on(let patterns): patterns.map(\.words).listed(tr("or"))
        case .every(let days, let first):
            tr(
                "\(Day.weekdayWords[first.weekday]) \(first), or a multiple of \(days.counting(tr("day"), tr("days"))) after it"
            )
        case .daylight: tr("daylight")
        case .dark: tr("dark")
        }
    }
}

extension DayPattern {
    var words: String {
        func range<End: Equatable>(_ first: End, _ last: End, _ text: (End) -> String) -> String {
            first == last ? text(first) : tr("\(text(first)) to \(text(last))")
        }
        let weeks = [tr("first"), tr("second"), tr("third"), tr("fourth"), tr("last")]
        return switch self {
        case .weekdays(5, through: 6): [5, 6].map { Day.weekdayWords[$0] }.listed(tr("or"))
        case .weekdays(let first, let last): range(first, last) { Day.weekdayWords[$0] }
        case .dates(let first, let last) where first == last: "\(Day.weekdayWords[first.weekday]) \(first)"
        case .dates(let first, let last): range(first, last, \.description)
        case .dayOfMonth(31): tr("the last day of the month")
        case .dayOfMonth(let number): tr("day \(number) of the month")
        case .weekday(let weekday, let week): tr("the \(weeks[week - 1]) \(Day.weekdayWords[weekday]) of the month")
        case .months(let first, let last): range(first, last) { Day.monthWords[$0 - 1] }
        case .daysOfYear(let first, let last): range(first, last) { "\($0.day) \(Day.monthWords[$0.month - 1])" }
        }
    }
}

extension Condition {
    /// A few words for it, for the middle of a phrase.
    var words: String {
        switch self {
        case .weather(.looks(let kind)): kind.word
        case .clock(let test): test.words
        case .calendar(.free(.zero)): tr("free")
        case .calendar(.busy): tr("busy")
        case .place(.near(let spot)): tr("near \(spot.name)")
        case .not(let inner) where inner.children.isEmpty: inner.words.negated(unless: false)
        case .all(let parts) where parts.allSatisfy({ $0.children.count < 2 }): parts.map(\.words).listed(tr("and"))
        default: description
        }
    }
}
