import Bus

/// A time of day as it was said.
struct Clock: Sendable, Equatable {
    static let noon = Clock(hour: 12, isExact: true)
    /// The midnight at the end of a day.
    static let midnight = Clock(hour: 24, isExact: true)
    static let endOfDay = Clock(hour: 23, rest: .minutes(59), isExact: true)

    var hour: Int
    /// It is negative in "ten to five".
    var rest = Span.zero
    /// False if the hour could be of either half of the day.
    var isExact: Bool

    /// Since midnight, if it is exact.
    var time: Span { .hours(hour) + rest }
    var inMorning: Span { .hours(hour % 12) + rest }
    var inAfternoon: Span { inMorning + .hours(12) }

    func settled(inAfternoon: Bool) -> Clock {
        Clock(hour: hour % 12 + (inAfternoon ? 12 : 0), rest: rest, isExact: true)
    }

    /// The time in that part of the day. The small hours of a night are more than 24 hours into its day.
    func time(in part: DayPart) -> Span {
        let isSmallHours = part.from >= .hours(17) && hour % 12 < (part.usual >= .hours(20) ? 5 : 1)
        if isExact, hour == 0 || hour > 12 || !part.settlesExactClocks {
            return isSmallHours && hour < 12 ? time + .days(1) : time
        }
        if isSmallHours { return inMorning + .days(1) }
        return part.to <= .hours(12) || (part.from < .hours(12) && hour == 11) ? inMorning : inAfternoon
    }
}

/// A stretch of the day, with the time at which it alerts if no other is said.
struct DayPart: Sendable, Equatable {
    static let earlyMorning = DayPart(5, 9, usually: 7)
    static let morning = DayPart(6, 12, usually: 9)
    static let lateMorning = DayPart(9, 12, usually: 10)
    static let lunch = DayPart(11, 14, usually: 12)
    static let earlyAfternoon = DayPart(12, 15, usually: 13)
    static let afternoon = DayPart(12, 18, usually: 15)
    static let lateAfternoon = DayPart(15, 19, usually: 17)
    static let earlyEvening = DayPart(17, 21, usually: 18)
    static let evening = DayPart(17, 23, usually: 19)
    static let night = DayPart(19, 24, usually: 20)
    static let lateNight = DayPart(21, 24, usually: 22)

    let from: Span
    let to: Span
    let usual: Span

    private init(_ from: Int, _ to: Int, usually usual: Int) {
        self.from = .hours(from)
        self.to = .hours(to)
        self.usual = .hours(usual)
    }

    /// Even where the clock has 24 hours, "7:30 in the evening" is 19:30.
    var settlesExactClocks: Bool { from >= .hours(12) }
}
