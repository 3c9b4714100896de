import Bus
import Notation
import Text

/// `above 10`, `below 20km/h` or `below indoor.celsius`: what a number is held against.
struct Threshold: Sendable, Equatable, CustomStringConvertible {
    /// A number as the user wrote it.
    struct Amount: Sendable, Equatable {
        let number: Double
        var unit = ""
        /// The number in the unit that readings use.
        let standard: Double
        /// Whether the user left its unit out.
        var isBare = false
    }

    enum Limit: Sendable, Equatable {
        case amount(Amount)
        /// The field's number counts as being in the unit that readings use.
        case field(FieldPath)
    }

    let comparison: Comparison
    let limit: Limit

    var amount: Amount? { if case .amount(let amount) = limit { amount } else { nil } }

    var path: FieldPath? { if case .field(let path) = limit { path } else { nil } }

    var description: String {
        switch limit {
        case .amount(let amount): "\(comparison.rawValue) \(amount.number.shortText)\(amount.unit)"
        case .field(let path): "\(comparison.rawValue) \(path)"
        }
    }

    /// "10 °C"
    var limitWords: String {
        switch limit {
        case .amount(let amount):
            amount.number.shortText + (["", "%"].contains(amount.unit) ? "" : " ") + amount.unit
        case .field(let path): path.words
        }
    }

    /// "above 10 °C", or its opposite.
    func words(holds: Bool) -> String { comparison.words(limitWords).negated(unless: holds) }

    var inputs: [Input] { path.map { [.reading(topic: $0.topic)] } ?? [] }

    /// The trigger for a number that is this field of its reading.
    func trigger(on field: String) -> Trigger {
        amount.map { .crossing(field: field, limit: $0.standard) } ?? .everyReading
    }

    func limit(at present: Instant, in world: World) -> Double? {
        switch limit {
        case .amount(let amount): amount.standard
        case .field(let path): path.value(at: present, in: world)?.number
        }
    }

    func truth(of value: Double?, at present: Instant, in world: World) -> Truth {
        guard let value, let limit = limit(at: present, in: world) else { return .unknown }
        return Truth(comparison.holds(value, limit))
    }

    /// Joins the timelines that `judge` gives for each stretch in which the limit stays the same.
    func timeline(_ request: TimelineRequest, in world: World, _ judge: (Interval, _ limit: Double) -> Timeline)
        -> Timeline
    {
        switch limit {
        case .amount(let amount): judge(request.span, amount.standard)
        case .field(let path):
            Timeline(joining: path.stretches(request, in: world, \.number), over: request.span, judge)
        }
    }

    func timeline(of values: [Stretch<Double>], _ request: TimelineRequest, in world: World) -> Timeline {
        timeline(request, in: world) { span, limit in Timeline(values, over: span) { comparison.holds($0, limit) } }
    }

    /// The reason, with the value of a limit that is a field.
    func completing(_ reason: Reason, by explainer: Explainer) -> Reason {
        path.map { reason.adding($0.fact(by: explainer)) } ?? reason
    }

    /// Nil if the limit is known.
    func doubt(by explainer: Explainer) -> Doubt? {
        limit(at: explainer.now, in: explainer.world) == nil ? path?.doubt(by: explainer) : nil
    }
}

extension Scanner {
    /// A comparison with a plain number or a field.
    mutating func threshold(example: String) throws(Mistake) -> Threshold {
        let comparison = try comparison()
        if let path = try takeLimitField() { return Threshold(comparison: comparison, limit: .field(path)) }
        let number = try number(example: example)
        return Threshold(comparison: comparison, limit: .amount(Threshold.Amount(number: number, standard: number)))
    }

    /// A comparison with an amount or a field. An amount without a unit is in the first.
    mutating func threshold<Unit: MeasureUnit>(in _: Unit.Type, example: String) throws(Mistake) -> Threshold {
        let comparison = try comparison()
        if let path = try takeLimitField() { return Threshold(comparison: comparison, limit: .field(path)) }
        let (measure, isBare) = try writtenMeasure(bare: Unit.allCases.first, example: example)
        let amount = Threshold.Amount(
            number: measure.amount, unit: measure.unit.spellings[0], standard: measure.standard, isBare: isBare)
        return Threshold(comparison: comparison, limit: .amount(amount))
    }

    /// Takes a field that stands in a number's place. `10.5C` is none.
    mutating func takeLimitField() throws(Mistake) -> FieldPath? {
        guard let first = peek, first.isLetter || Self.opensQuote(first) else { return nil }
        var copy = self
        guard let path = try copy.takeStatePath() else { return nil }
        self = copy
        return path
    }
}
