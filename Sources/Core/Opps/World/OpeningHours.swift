import Bus
import Zones

/// OpenStreetMap's `opening_hours`. School holidays are not known, so their rules never apply.
package struct OpeningHours: Sendable {
    typealias DayTest = @Sendable (Day) -> Bool

    enum Selector {
        case days(DayTest)
        /// `PH`, or so many days after one.
        case holiday(offset: Int)

        func matches(_ day: Day, holidays: Set<Day>) -> Bool {
            switch self {
            case .days(let test): test(day)
            case .holiday(let offset): holidays.contains(day.advanced(by: -offset))
            }
        }
    }

    struct Rule {
        enum Join { case replacing, adding, fallback }

        var join = Join.replacing
        /// The years, the dates, the weeks and the weekdays that it names. A day must pass one test of each list that is
        /// not empty.
        var selectors: [[Selector]] = []
        /// With no end, or with `isOpenEnded`, it closes at a time that is not stated.
        var times: [(start: TimeOfDay, end: TimeOfDay?, isOpenEnded: Bool)] = []
        var state = Truth.yes

        func applies(on day: Day, holidays: Set<Day>) -> Bool {
            selectors.allSatisfy { $0.isEmpty || $0.contains { $0.matches(day, holidays: holidays) } }
        }
    }

    private static let longestOpenEnd = Span.hours(10)

    let rules: [Rule]

    /// The sun events whose times these hours need.
    var sunEvents: [SunEvent] {
        let used = rules.flatMap(\.times).flatMap { [$0.start.sunEvent, $0.end?.sunEvent] }
        return SunEvent.allCases.filter(used.contains)
    }

    var usesHolidays: Bool {
        rules.flatMap(\.selectors).joined().contains { if case .holiday = $0 { true } else { false } }
    }

    /// Unknown for hours that are not given, or cannot be read.
    static func verdict(of text: String?, at now: Instant, by almanac: Almanac) -> Verdict {
        text.flatMap(OpeningHours.init)?.timeline(from: now, by: almanac).verdict(at: now) ?? Verdict(.unknown)
    }

    /// Through tomorrow.
    func timeline(from now: Instant, by almanac: Almanac) -> Timeline {
        let today = almanac.zone.day(of: now)
        let span = Interval(from: now, to: almanac.zone.start(of: today.advanced(by: 2)))
        let days = (-1...1).map { timeline(of: today.advanced(by: $0), over: span, by: almanac) }
        return days.dropFirst().reduce(days[0]) { $0.combined(with: $1, by: max) }
    }

    /// What one day's rules open, which may run past its midnight.
    private func timeline(of day: Day, over span: Interval, by almanac: Almanac) -> Timeline {
        var result = Timeline(.no, over: span)
        for rule in rules where rule.applies(on: day, holidays: almanac.holidays) {
            if rule.join == .replacing, rule.state != .no || rule.times.isEmpty { result = Timeline(.no, over: span) }
            for (stretch, truth) in stretches(of: rule, on: day, by: almanac) {
                result = result.combined(with: Timeline(inside: [stretch], over: span)) { old, inside in
                    if inside == .no || (rule.join == .fallback && old != .no) { return old }
                    return truth == .no ? .no : max(old, truth)
                }
            }
        }
        return result
    }

    private func stretches(of rule: Rule, on day: Day, by almanac: Almanac) -> [(Interval, Truth)] {
        let whole = Interval(from: almanac.zone.start(of: day), to: almanac.zone.start(of: day.advanced(by: 1)))
        guard !rule.times.isEmpty else { return [(whole, rule.state)] }
        return rule.times.flatMap { start, end, isOpenEnded -> [(Interval, Truth)] in
            guard let from = almanac.instant(of: start, on: day), var to = almanac.instant(of: end ?? start, on: day)
            else {
                return [(whole, .unknown)]
            }
            if let end, to <= from {
                let isSunsDoing = (start.sunEvent ?? end.sunEvent) != nil && !TimeOfDay.wraps(from: start, to: end)
                to = isSunsDoing ? from : almanac.instant(of: end, on: day.advanced(by: 1)) ?? from
            }
            let unstated = Interval(from: to, to: isOpenEnded ? to + Self.longestOpenEnd : to)
            return [(Interval(from: from, to: to), rule.state), (unstated, min(rule.state, .unknown))].filter {
                $0.0.from < $0.0.to
            }
        }
    }
}
