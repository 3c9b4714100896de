import Bus
import Notation

extension Condition {
    /// Every kind of condition. The parser tries them in this order, so a kind comes before any other that starts with
    /// the same words and would refuse the rest. A field comes early, since a topic may be called `free` or `dry`.
    static let kinds: [any ConditionKind.Type] = [
        DelayedCondition.self,
        FieldCondition.self,
        OpenCondition.self,
        FriendFreeCondition.self,
        FieldMomentCondition.self,
        NearFriendCondition.self,
        NearAnyCondition.self,
        PomodoroCondition.self,
        DoneCondition.self,
        AnytimeCondition.self,
        NightCondition.self,
        TimeCondition.self,
        DaylightCondition.self,
        DaysCondition.self,
        ElapsedCondition.self,
        EveryCondition.self,
        SkyCondition.self,
        TemperatureCondition.self,
        FeelsLikeCondition.self,
        WindCondition.self,
        GustCondition.self,
        HumidityCondition.self,
        UVCondition.self,
        ChanceOfRainCondition.self,
        RainfallCondition.self,
        WeatherAtCondition.self,
        AirQualityCondition.self,
        PollenCondition.self,
        AvailabilityCondition.self,
        DuringEventCondition.self,
        EventMomentCondition.self,
        TimeToLeaveCondition.self,
        PlaceCondition.self,
    ]
}

/// A condition that has no others in it, such as `dry` or `near home`. All that is known of one kind is in its type.
///
/// `description` is its standard spelling, which parses back to the same condition. Two conditions are equal if their
/// descriptions are.
protocol ConditionKind: Sendable, CustomStringConvertible {
    /// What the help, the parser's hints and the property tests know of this kind.
    static var guide: Guide { get }

    /// Reads one, or returns nil if the text is of another kind. The parser then goes back to where it was.
    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self?

    /// What its value depends on. Demand, the index, foresight and the advice on what to set up come from this.
    var inputs: [Input] { get }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict

    /// Why it is true or false, for an alert and for `opp why`.
    func reason(holds: Bool, by explainer: Explainer) -> Reason?

    /// The condition, or its opposite, as a clause in plain words.
    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String

    // All of the rest have defaults, in ConditionKind+Defaults.swift.

    /// The app's forms for it.
    static func pickers(in context: PickerContext) -> [Picker]

    /// The sensor that publishes the topics with some prefix, where their first segment is not its name.
    static var source: (topicPrefix: String, sensor: String)? { get }

    /// Whether it is true for a minute from each time that something happens.
    var isMoment: Bool { get }

    /// Whether the first release can read it. An Opp with one that it cannot read is synced in a form that stays silent there.
    var isInFirstRelease: Bool { get }
    /// How long its value lags behind its inputs.
    var delay: Span { get }
    /// The day after which it is never true, if its words name one.
    var lastDay: Day? { get }
    /// Whether it shows that the user means a thing to do to alert outside the waking hours too.
    func asksForOddHours(wakingAt start: Span) -> Bool
    /// Whether the user wrote its opposite, so that the parser puts `not` before it.
    var isWrittenAsOpposite: Bool { get }

    /// The number of the weather that it reads, which a provider may lack.
    var weatherField: WeatherField? { get }
    /// Whether its reading is for the area that the user is in, though it is no weather.
    var followsArea: Bool { get }
    /// Which new readings of its topic can change it.
    var trigger: Trigger { get }

    /// If it needs its own last value, the key under which that is stored. A released key must never change.
    var memoryKey: String? { get }

    /// A few words for it, for the middle of a phrase.
    var words: String { get }

    /// The same, for something that is expected.
    var noun: String { get }
    /// Its value through a stretch of time.
    func timeline(_ request: TimelineRequest, in world: World) -> Timeline

    /// Corrects the plan's odds of its being true in each cell, where it knows better than its timeline.
    func refine(odds: inout [Float], over grid: PlanGrid, in world: World)
    /// Why it is unknown.
    func doubt(by explainer: Explainer) -> Doubt?

    /// For one that reads the user's position: how far they can go with no change to it.
    func room(at now: Instant, in world: World) -> Distance

    /// Conditions that have the same subject can rule each other out, as `dry` and `raining` do.
    var subject: String? { get }

    /// The values that the conditions of its subject can have together. It is one of `rivals` itself.
    func combinations(among rivals: [any ConditionKind], in world: World) -> [Combination]
}
