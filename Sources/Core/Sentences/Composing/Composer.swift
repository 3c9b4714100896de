import Bus
import Notation
import Opps
import Text
import Zones

/// Turns a draft into a WHEN with its options. It throws a `Fault` with a sentence for the user where the draft makes none.
struct Composer {
    /// What the plan keeps free for a thing whose length is not given.
    static let usualLength = Span.minutes(30)

    var draft: Draft
    let context: SentenceContext
    /// What the name hints at for a time such as "at 7". True is the evening.
    let isEveningHinted: Bool?
    /// The user's answers to the questions so far, which are taken as the questions come up.
    var answers: ArraySlice<Int>
    /// The first question that has no answer yet.
    var question: Sentence.Question?
    var conditions: [String] = []
    var options: [String] = []
    /// The times of day of the moments that have been added.
    var alertTimes: [Span] = []

    var today: Day { context.today }
    var zone: Zone { context.settings.zone }
    var wakingHours: DailyHours { context.settings.routine.wakingHours }
    var timeNow: Span { .seconds(zone.clock(at: context.now) - today.startSeconds) }
    var usualTime: Span { context.settings.routine.usualTime }
    var hasMoment: Bool { draft.situations.contains { $0.kind == .moment } }
    /// Whether something else than the clock picks the moment.
    var isOpenEnded: Bool { !draft.situations.isEmpty || draft.length != nil }

    /// Where a sentence has two readings, this takes the user's answer, or else notes the question and takes the first.
    mutating func choose<Value>(_ first: (value: Value, words: String), _ second: (value: Value, words: String))
        -> Value
    {
        if let answer = answers.popFirst() { return answer == 0 ? first.value : second.value }
        question =
            question
            ?? .choice(tr("Do you mean \(first.words) or \(second.words)?"), answers: [first.words, second.words])
        return first.value
    }

    mutating func rule() throws -> String {
        // A limit on how often means that it comes again.
        if draft.quietTime != nil { draft.occasion = .each }
        settleStays()
        moveToEve()
        if draft.wantsBestTime { draft.length = draft.length ?? Self.usualLength }
        try applyForecast()
        awaitOnsets()
        settleRepeating()
        if draft.isRepeating { try composeRepeat() } else { try composeOneOff() }
        if let length = draft.length { options.append("takes \(length)") }
        if let span = draft.quietTime { options.append("at most every \(span)") }
        // The weather or the position may not be known at the very minute.
        if !draft.situations.isEmpty, conditions.contains(where: { $0.contains("at ") }) {
            options.append("up to 30min late")
        }
        options += try draft.preferences.map { try "prefer " + preference($0) }
        limitTodaysRain()
        conditions += draft.situations.map(\.when)
        let when = conditions.isEmpty ? "anytime" : conditions.joined(separator: " and ")
        return ([when] + options + draft.options).joined(separator: "; ")
    }

    private mutating func preference(_ clause: Clause) throws -> String {
        var parts: [String] = []
        switch clause {
        case .situations(let situations, _, _): parts = situations.map(\.whenWithStay)
        case .timing(let timing):
            parts = try patterns(of: timing.days.filter { $0.range == nil }) + [hours(of: timing)].compactMap(\.self)
        case .after(let timing): parts = times(of: timing, for: .otherDays).prefix(1).map { "after \($0.onClock)" }
        case .deadline(let timing, _):
            parts = times(of: timing, for: .otherDays).prefix(1).map { "before \($0.onClock)" }
        default: break
        }
        guard !parts.isEmpty, draft.length != nil else {
            throw Fault(tr("A preference needs a length, and a part of the day or a condition."))
        }
        return parts.joined(separator: " and ")
    }

    mutating func merge(_ other: Timing) throws {
        guard let merged = draft.timing.merging(other) else { throw Fault(tr("It has two different times.")) }
        draft.timing = merged
    }

    static func any(of conditions: [String]) -> String {
        conditions.count == 1 ? conditions[0] : "(\(conditions.joined(separator: " or ")))"
    }

    func instant(on day: Day, at time: Span) -> Instant { zone.instant(on: day, at: time) }

    /// "2027-03-04 09:00"
    func written(_ instant: Instant) -> String { "\(zone.day(of: instant)) \(zone.time(instant).prefix(5))" }
}
