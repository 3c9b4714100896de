/// Finds what looks like a time or a condition, and has not been understood.
extension Outline {
    struct UnreadWords {
        /// As it was typed.
        let words: String
        /// Whether it is about time and stands right beside one, and so probably changes it.
        let isBesideTime: Bool
    }

    var unreadWords: UnreadWords? {
        let named = Set(parts.filter(\.isInName).flatMap(\.range))
        for run in freeRuns {
            for position in run where !named.contains(position) && !parser.tokens[position].isLiteral {
                parser.index = position
                let isTime = takeOddTime()
                guard isTime || (takeConditionWord() && parser.index < run.upperBound && !isInQuestion(at: position))
                else { continue }
                let isBeside = parts.contains {
                    $0.isTiming && ($0.range.upperBound == position || $0.range.lowerBound == parser.index)
                }
                let end = (position..<run.upperBound).first { [",", "?", "!", ";"].contains(parser.tokens[$0].text) }
                return UnreadWords(
                    words: parser.text(of: position..<min(end ?? run.upperBound, position + 8)),
                    isBesideTime: isTime && isBeside)
            }
        }
        return wordsAfterWeather
    }

    /// The name has been said before "when it is raining less", so the last word is probably part of the condition.
    private var wordsAfterWeather: UnreadWords? {
        guard let position = parts.lastIndex(where: { !$0.isInName }), let run = freeRuns.last,
            case .situations(let situations, _, _) = parts[position].clause, situations.last?.isWeather == true,
            !parts[position].isLeading, freeRuns.count > 1, run.lowerBound == parts[position].range.upperBound
        else { return nil }
        parser.index = run.lowerBound
        return parser.isAtBreak ? nil : UnreadWords(words: parser.text(of: run), isBesideTime: false)
    }

    /// "yesterday", "the evening before", "3 days ago", "last week", "every 5", "25:00", "13 am"
    private func takeOddTime() -> Bool {
        let forms: [() -> Bool] = [
            { parser.take(.vague) },
            { parser.take(.the) && parser.take(TimeWord.self) != nil && parser.take(.before) && parser.isAtEnd },
            { parser.length() != nil && parser.take(.ago) },
            { parser.take(.next) && parser.whole() != nil && parser.take(.times) },
            { parser.take(.last) && parser.unit() != nil && parser.isAtEnd },
            { parser.take(.every) && (parser.whole() != nil || parser.take(.other) || parser.isAtEnd) },
            {
                parser.skip(.at)
                return parser.digits(1...2) != nil && parser.take(joined: ":") && parser.digits() != nil
            },
            { parser.digits() != nil && parser.take(anyOf: .pm, .am) },
            { parser.take(.at) && parser.digits(1...2) != nil && parser.isAtEnd },
        ]
        return forms.contains(where: parser.succeeds)
    }

    private func takeConditionWord() -> Bool {
        if parser.take(anyOf: .unless, .whenever) { return true }
        // Where "if" is also "about", only a clause after it makes it a condition.
        let isAlsoAbout = parser.isAt(.about)
        return parser.take(anyOf: .when, .if, .before, .after, .until)
            && (!isAlsoAbout || (parser.isAt(.filler) && !parser.isAt(.about)))
    }
}
