import Bus

extension ConditionKind {
    static func pickers(in context: PickerContext) -> [Picker] { [] }

    static var source: (topicPrefix: String, sensor: String)? { nil }

    var isMoment: Bool { false }

    var isInFirstRelease: Bool { true }
    var delay: Span { .zero }
    var lastDay: Day? { nil }
    var isWrittenAsOpposite: Bool { false }

    var weatherField: WeatherField? { nil }
    var followsArea: Bool { false }
    var trigger: Trigger { .everyReading }

    var memoryKey: String? { nil }

    var words: String { description }

    var noun: String { words }
    var subject: String? { nil }

    func combinations(among rivals: [any ConditionKind], in world: World) -> [Combination] { [[:]] }

    func asksForOddHours(wakingAt start: Span) -> Bool { false }
    func room(at now: Instant, in world: World) -> Distance { .metres(0) }
    func refine(odds: inout [Float], over grid: PlanGrid, in world: World) {}

    func doubt(by explainer: Explainer) -> Doubt? {
        inputs.lazy.compactMap(explainer.doubt(about:)).first
    }

    /// What goes by the clock is known for any time. What needs a sensor stays as it is now, or goes the Opp's way.
    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        if inputs.allSatisfy(\.needsNoReading) { return verdicts(request, in: world) }
        guard request.usesPresentReadings else { return Timeline(.unknown, over: request.span) }
        let hasTimetable = inputs.contains { input in
            guard case .timetable(let topic) = input else { return false }
            return world.reading(topic, freshAt: request.context.present) != nil
        }
        if request.isHopeful, !hasTimetable { return Timeline(Truth(request.wanted), over: request.span) }
        return verdicts(request, in: world)
    }

    /// For one that goes by the weather or by plugins' readings: its timeline, where those are not to be looked at.
    func timelineWithoutReadings(_ request: TimelineRequest, in world: World) -> Timeline? {
        if request.basis == .clock { return Timeline(.unknown, over: request.span) }
        guard request.basis == .past || request.isHopeful else { return nil }
        let plugins = inputs.filter { !$0.isForeseen }
        if request.basis == .past { return plugins.isEmpty ? nil : Timeline(.unknown, over: request.span) }
        let isForeseen = plugins.allSatisfy { world.foresees($0, at: request.context.present) }
        return isForeseen ? nil : Timeline(Truth(request.wanted), over: request.span)
    }

    /// The timeline that its own verdicts make.
    func verdicts(_ request: TimelineRequest, in world: World) -> Timeline {
        func timeline(in world: World) -> Timeline {
            var context = request.context
            return Timeline(over: request.span) { time in
                context.now = time
                return verdict(context, in: world)
            }
        }
        for case .sun(let events) in inputs where !world.almanac.isPrepared(events, over: request.span) {
            var prepared = world
            prepared.almanac.prepare(events, over: request.span)
            return timeline(in: prepared)
        }
        return timeline(in: world)
    }
}
