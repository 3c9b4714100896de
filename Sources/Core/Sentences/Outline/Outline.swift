import Bus

/// A sentence, divided into its clauses and its name.
struct Outline {
    struct Part {
        let clause: Clause
        /// Its tokens.
        let range: Range<Int>
        /// Whether its words stay in the name, as those of "my 3pm meeting" do.
        var isInName = false
        /// Whether it comes right after "remind me" or at the very start, where it can only be about the reminder.
        var isLeading = false

        var isTiming: Bool { if case .timing = clause { true } else { false } }
        var isRequest: Bool { if case .request = clause { true } else { false } }
    }

    let parser: Parser
    var parts: [Part] = []

    init(_ parser: Parser) {
        self.parser = parser
        var position = 0
        while position < parser.tokens.count {
            parser.index = position
            let found = mayStartClause(at: position) ? findParts(at: position) : []
            parts += found
            position = found.last?.range.upperBound ?? position + 1
        }
    }

    /// How much of the sentence its language explains.
    var score: Int { parts.reduce(0) { $0 + $1.range.count } }

    /// None starts inside "B12", "$5" or "covid-19".
    private func mayStartClause(at position: Int) -> Bool {
        let token = parser.tokens[position]
        guard !token.isLiteral else { return false }
        return !token.isJoined || token.text == "@"
            || [",", "(", ";", "!", "?"].contains(parser.tokens[position - 1].text)
    }

    private func findParts(at start: Int) -> [Part] {
        if let timing = parser.attempt(parser.request) {
            let inner = Part(clause: .timing(timing), range: start..<start)
            return (timing.isEmpty ? [] : [inner]) + [Part(clause: .request, range: start..<parser.index)]
        }
        // In "keep reminding me until I call", what is to be done comes after "until".
        if parts.last?.range.upperBound == start, freeRuns.allSatisfy({ $0.lowerBound >= start }),
            !parser.isAt(.untilDone), parser.take(.untilI)
        {
            return [Part(clause: .untilDone, range: start..<parser.index)]
        }
        guard let clause = parser.clause() else { return [] }
        let isAfterRequest = parts.last.map { $0.isRequest && $0.range.upperBound == start } ?? false
        var part = Part(clause: clause, range: start..<parser.index, isLeading: isAfterRequest || start == 0)
        switch clause {
        case .timing(let timing) where isDescribing(from: start):
            // "the weekly report" does not ask for a repeat.
            guard timing.step == nil else { return [] }
            part.isInName = true
        case .length(let span, _) where isAfterRequest && !parser.has(.takes, before: start + 1):
            // "set a reminder for 10 minutes"
            return [
                Part(clause: .timing(parser.timing(in: .seconds(span.seconds))), range: part.range, isLeading: true)
            ]
        case .eve where !part.isLeading:
            // "tomorrow at 5, ask what she did the night before"
            let goesOn = parser.isAt(.every) || parser.isAt(.next) || parser.looking { parser.timing() != nil }
            let endsThere = parser.isAtBreak && !goesOn
            if endsThere || parts.contains(where: { $0.isLeading && $0.isTiming }) { return [] }
        case .situations, .unknownPlace:
            // "ask if it is raining"
            if isInQuestion(at: start) { return [] }
        default: break
        }
        return [part]
    }

    /// Whether what has just been read stands between "the" or "my" and a noun.
    private func isDescribing(from start: Int) -> Bool {
        guard !parser.isAtBreak, !parser.isAt(.intend), !parser.isAt(.make) else { return false }
        if [Cue.the, .my, .a].contains(where: { parser.has($0, before: start) }) { return true }
        return parser.looking {
            parser.index = start
            _ = parser.take(anyOf: .around, .for)
            return start > 0 && !parser.isAt(.next) && parser.take(.the) && !parser.isAt(TimeUnit.self)
                && parser.ordinal() == nil
        }
    }

    /// Whether "ask", "check" or the like comes right before, or with one word such as a name between.
    func isInQuestion(at position: Int) -> Bool {
        let free = parts.last { $0.range.upperBound <= position }?.range.upperBound ?? 0
        if position > free, parser.has(.asks, before: position) { return true }
        return position > free + 1 && parser.has(.asksSomeone, before: position - 1)
    }

    /// The runs of tokens that no clause has taken.
    var freeRuns: [Range<Int>] {
        var runs: [Range<Int>] = []
        var start = 0
        for part in parts where !part.isInName {
            runs.append(start..<part.range.lowerBound)
            start = part.range.upperBound
        }
        return (runs + [start..<parser.tokens.count]).filter { !$0.isEmpty }
    }

    var stretches: [(text: String, isUnderstood: Bool)] {
        var all: [(text: String, isUnderstood: Bool)] = []
        var start = 0
        for part in parts where !part.isInName && !part.isRequest && !part.range.isEmpty {
            let range = parser.characterRange(of: part.range)
            all += [
                (String(parser.characters[start..<range.lowerBound]), false), (String(parser.characters[range]), true),
            ]
            start = range.upperBound
        }
        return (all + [(String(parser.characters[start...]), false)]).filter { !$0.text.isEmpty }
    }
}
