import Bus
import Notation
import Text

/// Where a measured number is read, for the present and for other times.
enum Gauge: Sendable {
    /// The present weather, and the forecast for other times.
    case weather(WeatherField)
    case reading(FieldPath)
}

/// A condition that holds one number of the weather or the air against a threshold.
protocol MeasureCondition: ConditionKind {
    /// The words before its threshold.
    var name: String { get }
    var gauge: Gauge { get }
    var threshold: Threshold { get }

    /// Says what the number is. The provider's credit is added to it.
    func reason(for value: Double, in units: Units) -> Reason
}

extension MeasureCondition {
    var description: String { "\(name) \(threshold)" }
    var isInFirstRelease: Bool { false }
    var subject: String? { threshold.path == nil ? name : nil }

    var inputs: [Input] {
        switch gauge {
        case .weather: threshold.inputs + [.weather(.here)]
        case .reading(let path): threshold.inputs + [.reading(topic: path.topic)]
        }
    }

    var weatherField: WeatherField? { if case .weather(let field) = gauge { field } else { nil } }

    var trigger: Trigger {
        switch gauge {
        case .weather(let field): threshold.trigger(on: field.rawValue)
        case .reading(let path): threshold.trigger(on: path.field)
        }
    }

    func value(at present: Instant, in world: World) -> Double? {
        switch gauge {
        case .weather(let field): world.weather(at: present)?[field]
        case .reading(let path): path.value(at: present, in: world)?.number
        }
    }

    /// It does not say when it ends, since the engine judges again when a reading goes stale.
    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        Verdict(threshold.truth(of: value(at: context.present, in: world), at: context.present, in: world))
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        if let timeline = timelineWithoutReadings(request, in: world) { return timeline }
        let now = request.context.present
        let values =
            switch gauge {
            case .weather(let field):
                Prediction(weatherIn: world, at: now).stretches(over: request.span, by: request.basis, at: now) {
                    $0[field]
                }
            case .reading(let path): path.stretches(request, in: world, \.number)
            }
        return threshold.timeline(of: values, request, in: world)
    }

    private func topic(in world: World) -> String {
        if case .reading(let path) = gauge { path.topic } else { world.weatherSite.weatherTopic }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let world = explainer.world
        guard let value = value(at: explainer.now, in: world) else { return nil }
        var reason = reason(for: value, in: explainer.units)
        reason.credit = try? world[topic(in: world)]?.line.data?.optional("credit")
        return threshold.completing(reason, by: explainer)
    }

    func doubt(by explainer: Explainer) -> Doubt? { doubtOfReadings(by: explainer) }

    func doubtOfReadings(by explainer: Explainer) -> Doubt? {
        guard value(at: explainer.now, in: explainer.world) == nil else { return threshold.doubt(by: explainer) }
        switch gauge {
        case .weather: return explainer.doubt(about: .weather(explainer.world.weatherSite))
        case .reading(let path): return path.doubt(by: explainer)
        }
    }

    func combinations(among rivals: [any ConditionKind], in world: World) -> [Combination] {
        let range = weatherField?.range ?? 0...(.infinity)
        return Combination.all(of: rivals, in: range) { (condition: Self) in condition.threshold }
    }
}

extension Combination {
    /// The values that thresholds on one number can have together. A number that no sensor could give is left out.
    static func all<Kind: ConditionKind>(
        of rivals: [any ConditionKind], in range: ClosedRange<Double>, _ threshold: (Kind) -> Threshold
    ) -> [Combination] {
        let limits = rivals.compactMap { ($0 as? Kind).flatMap { threshold($0).amount?.standard } }
        return limits.flatMap(values(around:)).filter(range.contains).map { value in
            Combination(of: rivals) { (condition: Kind) in
                Truth(threshold(condition).amount.map { threshold(condition).comparison.holds(value, $0.standard) })
            }
        }
    }
}
