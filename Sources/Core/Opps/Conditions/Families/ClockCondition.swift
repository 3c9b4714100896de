import Bus
import Zones

/// A condition that goes by the clock, the date or the sun.
protocol ClockCondition: ConditionKind {
    /// The sun events whose times it needs.
    var sunEvents: [SunEvent] { get }
    /// The times of day that it names.
    var times: [TimeOfDay] { get }
    /// The dates that it counts from.
    var firstDays: [Day] { get }
    /// Whether every week is like any other to it, but for the sun.
    var isWeekly: Bool { get }

    /// Whether it asks which days are holidays.
    var usesHolidays: Bool { get }

    /// It is asked again at midnight, so the verdict need not say so.
    func verdict(at now: Instant, on today: Day, by almanac: Almanac) -> Verdict
}

extension ClockCondition {
    var sunEvents: [SunEvent] { [] }
    var times: [TimeOfDay] { [] }
    var firstDays: [Day] { [] }
    var isWeekly: Bool { true }

    var usesHolidays: Bool { false }
    var inputs: [Input] { [.clock] + (sunEvents.isEmpty ? [] : [.sun(sunEvents)]) + (usesHolidays ? [.holidays] : []) }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        if !sunEvents.isEmpty, world.almanac.position == nil { return Verdict(isMoment ? .no : .unknown) }
        let now = context.now
        let today = world.zone.day(of: now)
        var verdict = verdict(at: now, on: today, by: world.almanac)
        let midnight = world.zone.start(of: today.advanced(by: 1))
        verdict.mayChange(at: max(midnight, now + .seconds(1)), after: now)
        return verdict
    }

    /// The days whose times can touch `today`. The sun's times, and offsets from them, can fall on another date.
    func days(around today: Day) -> ClosedRange<Day> {
        sunEvents.isEmpty ? today.advanced(by: -1)...today : today.advanced(by: -2)...today.advanced(by: 2)
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String { paraphrase.itIs(words, holds: holds) }
}
