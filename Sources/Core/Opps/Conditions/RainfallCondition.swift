import Bus
import Notation
import Text

/// `rainfall below 5mm in the last 3d`: all that has fallen, by the newest forecast's periods.
struct RainfallCondition: ConditionKind {
    static let guide = Guide(
        group: .weather, examples: ["rainfall below 5mm in the last 3d"], firstWords: ["rainfall"],
        otherNames: ["rained": "rainfall above 1mm in the last 1d"],
        samples: ["rainfall below 2mm in the last {duration}", "rainfall above 0.1in in the last 3h"])

    /// No provider reaches further back.
    private static let longest = Span.days(90)
    /// A verdict looks this far for its next change.
    private static let horizon = Span.days(1)

    let threshold: Threshold
    let length: Span

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("rainfall") else { return nil }
        let threshold = try parser.scanner.threshold(in: RainUnit.self, example: tr("5mm or 0.2in"))
        if !parser.scanner.take("in the past") {
            try parser.scanner.expect("in the last", tr("write it as in \"rainfall below 5mm in the last 3d\""))
        }
        let start = parser.scanner.next
        let length = try parser.scanner.duration()
        guard length > .zero, length <= longest else {
            throw parser.scanner.mistake(
                tr("rainfall is summed over 1s to \(longest)"), tr("write one such as 3d"), at: start)
        }
        return Self(threshold: threshold, length: length)
    }

    var description: String { "rainfall \(threshold) in the last \(length)" }
    var inputs: [Input] { threshold.inputs + [.forecast(.here, past: length)] }
    var isInFirstRelease: Bool { false }
    var weatherField: WeatherField? { .rainfall }
    var subject: String? { threshold.path == nil ? "rainfall in \(length)" : nil }

    private func record(by basis: Projector.Basis, at present: Instant, in world: World) -> RainRecord? {
        guard let (periods, fetchedAt) = world.forecast(at: present) else { return nil }
        return RainRecord(periods.lazy.filter { basis != .past || $0.span.from <= fetchedAt })
    }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        guard let record = record(by: .forecast, at: context.present, in: world),
            let limit = threshold.limit(at: context.present, in: world)
        else { return Verdict(.unknown) }
        let span = Interval(from: context.now, to: context.now + Self.horizon)
        return record.timeline(of: length, over: span) { threshold.comparison.holds($0, limit) }.verdict(
            at: context.now)
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        if let timeline = timelineWithoutReadings(request, in: world) { return timeline }
        let present = request.context.present
        var record = record(by: request.basis, at: present, in: world) ?? RainRecord([])
        // A forecast without a past is replaced before it has covered so long a time, so it foresees no sum.
        if request.basis != .past, length > .hours(12), record.amount(in: length, before: present) == nil {
            record = RainRecord([])
        }
        return threshold.timeline(request, in: world) { span, limit in
            record.timeline(of: length, over: span) { threshold.comparison.holds($0, limit) }
        }
    }

    func combinations(among rivals: [any ConditionKind], in world: World) -> [Combination] {
        Combination.all(of: rivals, in: 0...(.infinity)) { (condition: Self) in condition.threshold }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let record = record(by: .forecast, at: explainer.now, in: explainer.world)
        guard let amount = record?.amount(in: length, before: explainer.now).map(explainer.units.rain) else {
            return nil
        }
        let reason = Reason(
            tr("\(amount) of rain in the last \(length.spoken)"),
            tr("\(amount) of rain has fallen in the last \(length.spoken)."),
            credit: explainer.world.forecastCredit)
        return threshold.completing(reason, by: explainer)
    }

    func doubt(by explainer: Explainer) -> Doubt? {
        threshold.doubt(by: explainer)
            ?? .ofSensor(
                explainer.missingReadingWords(of: explainer.world.weatherSite.forecastTopic)
                    ?? tr("The forecast does not say how much fell in all of the last \(length.spoken)."))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        let amount = threshold.limitWords
        return switch (threshold.comparison, holds) {
        case (.above, true): tr("it has rained more than \(amount) in the last \(length.spoken)")
        case (.above, false): tr("it has rained at most \(amount) in the last \(length.spoken)")
        case (.below, true): tr("it has rained less than \(amount) in the last \(length.spoken)")
        case (.below, false): tr("it has rained at least \(amount) in the last \(length.spoken)")
        }
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let amount = Picker.threshold(
            "rainfall", title: tr("Rainfall"), order: 28,
            example: context.units == .metric ? (.below, "5", "mm") : (.below, "0.2", "in"), units: RainUnit.symbols
        ) { (condition: Self) in condition.threshold }
        var picker = amount
        picker.example = amount.example.over(["days": "3"])
        picker.read = { whole in
            guard let days = (whole.leaf?.kind as? Self)?.length.count(of: .days(1)) else { return nil }
            return amount.read(whole)?.over(["days": days])
        }
        picker.fields = {
            amount.fields($0) + [.number("days", tr("In the last days"), from: 1, to: Double(longest.seconds / 86400))]
        }
        picker.write = { "\(amount.write($0)) in the last \($0["days"])d" }
        return [picker.atAnyPlace(in: context)]
    }
}
