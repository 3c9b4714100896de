import Bus

/// A condition other than a time, such as the weather or a place.
struct Situation {
    /// As the Opp language writes it.
    var when: String
    var kind: State.Kind
    /// Whether it says "will" or the like, and not for how long.
    var isAhead = false
    /// Whether it asks if it has rained today. It then looks back `usualDaySoFar`, until the time of day is known.
    var isAboutTodaysRain = false
    /// Whether it says that the condition comes, as "it stops raining" does.
    var isOnset = false
    /// The length in "I'm at home for 2 hours", which may be that of the stay or that of the thing.
    var stay: Span?

    /// "unless it has rained today" is mostly asked in the evening, and from there this reaches back to the night.
    static let usualDaySoFar = Span.hours(18)

    /// `when`, with any length taken as that of the stay.
    var whenWithStay: String { stay.map { "\(when) for the last \($0)" } ?? when }
    var isWeather: Bool { kind == .weather || kind == .hazard }
    var isRainfall: Bool { when.hasPrefix("rainfall ") }
    var looksAhead: Bool { when.contains(" the next ") }
}

/// How a condition is brought in.
enum Occasion {
    /// "when": it will come, and is waited for.
    case awaited
    /// "if": it may never come.
    case possible
    /// "whenever"
    case each
}

/// A part of a sentence that is not the name.
enum Clause {
    /// "remind me"
    case request
    case timing(Timing)
    /// With "before", the day itself is too late.
    case deadline(Timing, isBefore: Bool)
    case start(Timing)
    case end(Timing)
    /// "from 3 March to 10 March"
    case stretch(from: Timing, to: Timing)
    case after(Timing)
    case except([DayWish])
    /// "10 times". With "the next", it also makes a repeat of a time.
    case count(Int, saysNext: Bool)
    /// "for 7 days". With "the next", it too makes a repeat of a time.
    case lasting(Length, saysNext: Bool)
    /// "takes 45 minutes". It is bare if no word says that it is a length.
    case length(Span, isBare: Bool)
    case habit(count: Int, period: Length)
    /// "at most twice a day", as the least time between two alerts.
    case quietTime(Span)
    case chore(Length)
    /// "an hour before". It is negative for "after".
    case lead(Length)
    /// "the evening before"
    case eve(DayPart)
    case warning(Length)
    /// `about` is the time that a forecast is for.
    case situations([Situation], Occasion, about: Timing? = nil)
    case unknownPlace(String)
    case option(String)
    case bestTime
    case anytime
    /// "around the clock"
    case dayAndNight
    /// "until it is done"
    case untilDone
    /// "preferably after work"
    indirect case preference(Clause)
    /// "on a windy Saturday" is both a condition and a day.
    case several([Clause])
}
