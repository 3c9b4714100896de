import Bus
import Notation
import Text

/// `air.pm25 below 20` and `door.state is "open"`: a field of any state topic, which is how plugins' readings are used.
struct FieldCondition: ConditionKind {
    enum Expectation: Equatable {
        case compares(Threshold)
        case equals(JSON)
        /// It has the same value as another field.
        case matches(FieldPath)
    }

    static let guide = Guide(
        group: .other, examples: [#"door.state is "open""#],
        samples: [
            "door.open is true", #"door.lock is "on""#, "air/out.pm below 20", "air/out.pm is 15",
            "tide.height_m above 2", "air/out.pm below tide.limit", "tide.limit is air/out.pm",
        ])

    let path: FieldPath
    let expectation: Expectation

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard let path = try parser.scanner.takeStatePath() else { return nil }
        return try Self(path: path, expectation: expectation(of: path, from: &parser.scanner))
    }

    private static func expectation(of path: FieldPath, from scanner: inout Scanner) throws(Mistake) -> Expectation {
        guard scanner.take("is"), !scanner.isAt("above"), !scanner.isAt("below") else {
            return try .compares(scanner.threshold(example: "20"))
        }
        if let other = try scanner.takeLimitField() { return .matches(other) }
        if scanner.take("true") { return .equals(true) }
        if scanner.take("false") { return .equals(false) }
        if let text = try scanner.takeQuoted() { return .equals(.string(text)) }
        if let number = try scanner.takeNumber() { return .equals(.number(number)) }
        let advice =
            scanner.isAt("not")
            ? tr("put \"not\" before \(path.topic).\(path.field)") : tr("put a text in quotes: \"\(scanner.upcoming)\"")
        throw scanner.expected(tr("a text in quotes, a number, true or false"), advice)
    }

    var description: String {
        switch expectation {
        case .compares(let threshold): "\(path) \(threshold)"
        case .matches(let other): "\(path) is \(other)"
        case .equals(.string(let text)): "\(path) is \(text.quoted)"
        case .equals(let value): "\(path) is \(value)"
        }
    }

    /// The field that it is held against, if it is no fixed value.
    private var other: FieldPath? {
        switch expectation {
        case .compares(let threshold): threshold.path
        case .matches(let other): other
        case .equals: nil
        }
    }

    var inputs: [Input] { [other, path].compactMap { $0.map { .reading(topic: $0.topic) } } }
    var isInFirstRelease: Bool { other == nil }
    var subject: String? { other == nil ? path.description : nil }

    var trigger: Trigger {
        switch expectation {
        case .compares(let threshold): threshold.trigger(on: path.field)
        case .equals: .changeOfValue
        case .matches: .everyReading
        }
    }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        Verdict(truth(of: path.value(at: context.present, in: world), at: context.present, in: world))
    }

    /// A field that is missing, or has another type, makes it unknown.
    private func truth(of value: JSON?, at present: Instant, in world: World) -> Truth {
        switch expectation {
        case .compares(let threshold): threshold.truth(of: value?.number, at: present, in: world)
        case .equals(let wanted): Truth(Self.isSame(value, wanted))
        case .matches(let other): Truth(Self.isSame(value, other.value(at: present, in: world)))
        }
    }

    private static func isSame(_ value: JSON?, _ wanted: JSON?) -> Bool? {
        switch (value, wanted) {
        case (.string, .string), (.bool, .bool), (.number, .number): value == wanted
        default: nil
        }
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        if let timeline = timelineWithoutReadings(request, in: world) { return timeline }
        func timeline(over span: Interval, equalTo wanted: JSON) -> Timeline {
            Timeline(path.stretches(request, in: world) { Self.isSame($0, wanted) }, over: span, \.self)
        }
        return switch expectation {
        case .compares(let threshold):
            threshold.timeline(of: path.stretches(request, in: world, \.number), request, in: world)
        case .equals(let wanted): timeline(over: request.span, equalTo: wanted)
        case .matches(let other):
            Timeline(joining: other.stretches(request, in: world, \.self), over: request.span, timeline)
        }
    }

    func combinations(among rivals: [any ConditionKind], in world: World) -> [Combination] {
        // No WHEN can have a line break in it, so that stands for any other text.
        var values: [JSON] = [true, false, "\n"]
        for case let condition as Self in rivals {
            switch condition.expectation {
            case .compares(let threshold):
                values += Combination.values(around: threshold.amount?.standard ?? 0).map(JSON.number)
            case .equals(.number(let limit)): values += Combination.values(around: limit).map(JSON.number)
            case .equals(let value): values.append(value)
            case .matches: break
            }
        }
        let all = values.map { value in
            Combination(of: rivals) { (condition: Self) in condition.truth(of: value, at: .never, in: world) }
        }
        return all.filter { combination in combination.values.contains { $0 != .unknown } }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let reason = path.reason(by: explainer)
        return other.map { reason.adding($0.fact(by: explainer)) } ?? reason
    }

    func doubt(by explainer: Explainer) -> Doubt? {
        guard let other, let own = path.value(at: explainer.now, in: explainer.world) else {
            return path.doubt(by: explainer)
        }
        if case .compares = expectation, own.number == nil { return path.doubt(by: explainer) }
        return other.doubt(by: explainer)
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        switch expectation {
        case .compares(let threshold): path.paraphrase(is: threshold.words(holds: true), holds: holds)
        case .equals(let value): path.paraphrase(is: value.description, holds: holds)
        case .matches(let other): path.paraphrase(is: tr("the same as \(other.words)"), holds: holds)
        }
    }

    static func pickers(in context: PickerContext) -> [Picker] { context.readings.map(\.picker) }
}

extension Leaf {
    /// For a test of a reading's field: which field, and the type of value that it is compared with.
    package var field: (topic: String, name: String, type: FieldType)? {
        guard let condition = kind as? FieldCondition else { return nil }
        let type: FieldType =
            switch condition.expectation {
            case .compares, .equals(.number): .number
            case .equals(.bool): .bool
            case .equals: .text
            case .matches: .any
            }
        return (condition.path.topic, condition.path.field, type)
    }
}
