import Bus
import Notation
import Text

/// `done in the last 3d`: this Opp was accepted less than so long ago.
struct DoneCondition: ConditionKind {
    static let guide = Guide(
        group: .other, examples: ["done in the last 3d"], firstWords: ["done"], samples: ["done in the last {duration}"]
    )

    let span: Span

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        guard parser.scanner.take("done") else { return nil }
        try parser.scanner.expect("in the last", tr("write it as in \"done in the last 3d\""))
        return try Self(span: parser.scanner.duration())
    }

    var description: String { "done in the last \(span)" }
    var inputs: [Input] { [.answers] }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        guard let accepted = context.lastAccepted else { return Verdict(.no) }
        return Verdict(at: context.now, inside: [Interval(from: accepted, to: accepted + span)])
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        switch request.basis {
        case .expected, .forecast: verdicts(request, in: world)
        case .past: Timeline(.unknown, over: request.span)
        // An answer may come at any time, but it can only make this true.
        case .clock: verdicts(request, in: world).map { max($0, .unknown) }
        }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        guard let accepted = explainer.lastAccepted else { return Reason(tr("never done"), tr("It was never done.")) }
        let ago = (explainer.now - accepted).spoken
        return Reason(tr("last done \(ago) ago"), tr("It was last done \(ago) ago."))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        holds
            ? tr("you have accepted it in the last \(span.spoken)")
            : tr("you have not accepted it in the last \(span.spoken)")
    }
}
