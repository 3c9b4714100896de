import Bus

/// A moment that can give each event an alert of its own.
protocol EachEventCondition: ConditionKind {
    /// Whether it does so, as against giving one alert for all events of an instant.
    var isEach: Bool { get }

    /// The alerts of the events whose moments are under way. Nil if none is.
    func eventAlerts(_ context: JudgingContext, delay: Span, in world: World) -> [EventAlert]?
}
