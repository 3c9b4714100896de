import Bus
import Notation
import Pomodoro
import Text

/// `focusing` and `on a break`.
enum PomodoroCondition: String, CaseIterable, ConditionKind {
    case focusing
    case onBreak = "on a break"

    static let guide = Guide(
        group: .other, examples: allCases.map(\.rawValue), firstWords: ["focusing"], samples: allCases.map(\.rawValue))

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        parser.scanner.take("on break") ? .onBreak : parser.scanner.take(Self.self)
    }

    var description: String { rawValue }
    var inputs: [Input] { [.pomodoro] }
    var subject: String? { Topic.pomodoro }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict { Verdict(truth(by: world.timer)) }

    private func truth(by timer: PomodoroTimer) -> Truth {
        Truth(self == .focusing ? timer.isFocusing : timer.isOnBreak)
    }

    /// The timer runs on by itself, and the user may start it at any time.
    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        guard request.usesPresentReadings else { return Timeline(.unknown, over: request.span) }
        if request.isHopeful, request.wanted { return Timeline(.yes, over: request.span) }
        return Timeline(over: request.span) { time in
            var timer = world.timer
            timer.run(to: time, rhythm: world.settings.rhythm)
            return Verdict(truth(by: timer), until: timer.due ?? .never)
        }
    }

    func combinations(among rivals: [any ConditionKind], in world: World) -> [Combination] {
        [Self.focusing, .onBreak, nil].map { state in
            Combination(of: rivals) { (condition: Self) in Truth(condition == state) }
        }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let phrase = self == .focusing ? tr("focusing") : tr("on a break")
        return .youAre(phrase.negated(unless: holds))
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        switch self {
        case .focusing: holds ? tr("a Pomodoro is running") : tr("no Pomodoro is running")
        case .onBreak: paraphrase.youAre(tr("on a Pomodoro break"), holds: holds)
        }
    }
}
