import Bus
import Notation
import Text

/// The moment `at events/x.start - 1h`, at a time that a field of a reading gives.
struct FieldMomentCondition: ConditionKind {
    static let guide = Guide(
        group: .other, examples: ["at bus-stop.next - 5min"],
        samples: ["at show.start", "at show.start - {duration}", "at show.start + 10min"])

    let path: FieldPath
    let offset: Span

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("at"), parser.scanner.peek?.isDigit == false else { return nil }
        let isSun = SunEvent.allCases.map(\.rawValue).contains(where: parser.scanner.isAt)
        guard !isSun, let path = try parser.scanner.takeFieldPath(), !Topic.isEvent(path.topic) else { return nil }
        if parser.scanner.take("+") { return try Self(path: path, offset: parser.scanner.duration()) }
        if parser.scanner.takeMinus() {
            return try Self(path: path, offset: .seconds(-parser.scanner.duration().seconds))
        }
        return Self(path: path, offset: .zero)
    }

    var description: String { "at \(path)\(offset.offsetText)" }
    var inputs: [Input] { [.timetable(topic: path.topic)] }
    var isMoment: Bool { true }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        let data = world.reading(path.topic, freshAt: context.present)?.line.data
        // A moment is never unknown, so a field that is no time leaves it false.
        guard let time = try? data?.optional(path.field, as: Instant.self) else { return Verdict(.no) }
        let start = time + offset
        return Verdict(at: context.now, moments: [(start, start.seconds)])
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? { path.reason(by: explainer) }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        guard offset != .zero else { return path.paraphrase(is: tr("now"), holds: holds) }
        return path.paraphrase(
            is: offset < .zero ? tr("in \(offset.spoken)") : tr("\(offset.spoken) ago"), holds: holds)
    }
}
