import Bus
import Notation
import Text

/// `air.pm25 below 20` and `door.state is "open"`: a field of any state topic, which is how plugins' readings are used.
struct FieldCondition: ConditionKind {
    enum Expectation: Equatable {
        case compares(Comparison, Double)
        case equals(JSON)
    }

    static let guide = Guide(
        group: .other, examples: [#"door.state is "open""#],
        samples: ["door.open is true", #"door.lock is "on""#, "air/out.pm below 20", "air/out.pm is 15"])

    let path: FieldPath
    let expectation: Expectation

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        let start = parser.scanner.next
        guard let path = try parser.scanner.takeFieldPath() else { return nil }
        guard !Topic.isEvent(path.topic) else {
            throw parser.scanner.mistake(
                tr("\(path.topic) is an event, not a reading"), tr("use a topic that holds state"), at: start)
        }
        return try Self(path: path, expectation: expectation(of: path, from: &parser.scanner))
    }

    private static func expectation(of path: FieldPath, from scanner: inout Scanner) throws(Mistake) -> Expectation {
        guard scanner.take("is"), !scanner.isAt("above"), !scanner.isAt("below") else {
            return try .compares(scanner.comparison(), scanner.number(example: "20"))
        }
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
        case .compares(let comparison, let limit): "\(path) \(comparison.rawValue) \(limit.shortText)"
        case .equals(.string(let text)): "\(path) is \(text.quoted)"
        case .equals(let value): "\(path) is \(value)"
        }
    }

    var inputs: [Input] { [.reading(topic: path.topic)] }
    var subject: String? { path.description }

    var trigger: Trigger {
        switch expectation {
        case .compares(_, let limit): .crossing(field: path.field, limit: limit)
        case .equals: .changeOfValue
        }
    }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        Verdict(truth(of: world.reading(path.topic, freshAt: context.present)?.line.data?[path.field]))
    }

    /// A field that is missing, or has another type, makes it unknown.
    private func truth(of value: JSON?) -> Truth {
        switch (expectation, value) {
        case (.compares(let comparison, let limit), .number(let value)): Truth(comparison.holds(value, limit))
        case (.equals(.string(let wanted)), .string(let value)): Truth(value == wanted)
        case (.equals(.bool(let wanted)), .bool(let value)): Truth(value == wanted)
        case (.equals(.number(let wanted)), .number(let value)): Truth(value == wanted)
        default: .unknown
        }
    }

    func situations(among rivals: [any ConditionKind], in world: World) -> [Situation] {
        // No WHEN can have a line break in it, so that stands for any other text.
        var values: [JSON] = [true, false, "\n"]
        for case let condition as Self in rivals {
            switch condition.expectation {
            case .compares(_, let limit), .equals(.number(let limit)): values += Situation.values(around: limit)
            case .equals(let value): values.append(value)
            }
        }
        let all = values.map { value in Situation(of: rivals) { (condition: Self) in condition.truth(of: value) } }
        return all.filter { situation in situation.values.contains { $0 != .unknown } }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? { path.reason(by: explainer) }

    func doubt(by explainer: Explainer) -> Doubt? { path.doubt(by: explainer) }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        switch expectation {
        case .compares(let comparison, let limit): path.paraphrase(is: comparison.words(limit.shortText), holds: holds)
        case .equals(let value): path.paraphrase(is: value.description, holds: holds)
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
            }
        return (condition.path.topic, condition.path.field, type)
    }
}
