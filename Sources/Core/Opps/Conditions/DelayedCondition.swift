import Bus
import Notation
import Text

/// The moment `10min after arriving at home`, so long after any other moment.
struct DelayedCondition: ConditionKind {
    static let guide = Guide(
        group: .other, examples: ["10min after arriving at home"],
        samples: ["{duration} after arriving at {place}", "10min after at {time}", "{duration} after event ends"])

    let delay: Span
    let moment: any ConditionKind

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        let start = parser.scanner.next
        var delay: Span?
        while let more = parser.scanner.takeDelay() { delay = min((delay ?? .zero) + more, .longest) }
        guard let delay else { return nil }
        guard delay > .zero, delay <= ConditionParser.furthestAhead else {
            throw parser.scanner.mistake(
                tr("a delay must be from 1s to \(ConditionParser.furthestAhead)"), tr("write one such as 10min"),
                at: start)
        }
        var copy = parser.scanner
        if let time = try? copy.timeOfDay(), copy.character(at: copy.position) != "." {
            parser.scanner = copy
            return Self(delay: delay, moment: TimeCondition(.at(time)))
        }
        let position = parser.scanner.next
        let moment = try parser.kind()
        guard moment.isMoment else {
            throw parser.scanner.mistake(
                tr("this is no moment"), tr("write one such as \"arriving at home\" or \"event ends\""), at: position)
        }
        return Self(delay: delay, moment: moment)
    }

    var description: String { "\(delay) after \(moment)" }
    var inputs: [Input] { moment.inputs }
    var isMoment: Bool { true }
    var isInFirstRelease: Bool { false }
    var words: String { tr("\(delay.spoken) after \(moment.words)") }

    /// A fence knows only its latest crossing, so the Opp itself remembers the earlier ones.
    var needsMemory: Bool { inputs.contains { if case .fence = $0 { true } else { false } } }

    func verdict(_ context: JudgingContext, in world: World) -> Verdict {
        guard !needsMemory else {
            return Verdict(at: context.now, moments: context.pastMoments.map { ($0 + delay, $0.seconds) })
        }
        var earlier = context
        earlier.now = context.now - delay
        var verdict = moment.verdict(earlier, in: world)
        if verdict.until != .never { verdict.until = verdict.until + delay }
        return verdict
    }

    func timeline(_ request: TimelineRequest, in world: World) -> Timeline {
        guard !needsMemory else {
            guard request.usesPresentReadings else { return Timeline(.unknown, over: request.span) }
            return request.isHopeful
                ? Timeline(Truth(request.wanted), over: request.span) : verdicts(request, in: world)
        }
        var earlier = request
        earlier.span = Interval(from: request.span.from - delay, to: request.span.to - delay)
        let timeline = moment.timeline(earlier, in: world)
        return Timeline(over: request.span) { time in
            let verdict = timeline.verdict(at: time - delay)
            return Verdict(verdict.truth, until: verdict.until + delay)
        }
    }

    func room(at now: Instant, in world: World) -> Distance { moment.room(at: now, in: world) }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? { .itIs(words.negated(unless: holds)) }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        let clause = moment.paraphrase(holds: true, by: paraphrase)
        return paraphrase.itIs(tr("\(delay.spoken) after \(clause)"), holds: holds)
    }
}

extension Scanner {
    fileprivate mutating func takeDelay() -> Span? {
        var copy = self
        guard peek?.isDigit == true, let delay = try? copy.duration(), copy.take("after") else { return nil }
        self = copy
        return delay
    }
}
