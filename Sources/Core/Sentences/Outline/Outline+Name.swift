import Text

extension Outline {
    private static let punctuation = [",", ".", ";", ":", "!", "?", "-", "–", "—"]
    private static let quotes = "\"“”"

    /// What is left of the sentence, without the words that only lead up to it. It can be empty.
    var name: String {
        var pieces: [String] = []
        let runs = freeRuns
        for run in runs {
            let before = runs.last { $0.upperBound < run.lowerBound }?.upperBound ?? 0
            let isAfterRequest = parts.contains {
                $0.isRequest && (before..<run.lowerBound).contains($0.range.lowerBound)
            }
            let kept = trimmed(run, isOpening: pieces.isEmpty || isAfterRequest)
            guard !kept.isEmpty else { continue }
            pieces.append((isAfterRequest && !pieces.isEmpty ? "– " : "") + parser.text(of: kept))
        }
        var name = pieces.joined(separator: " ").split(whereSeparator: \.isWhitespace).joined(separator: " ")
        let inner = name.dropFirst().dropLast()
        if name.count(where: Self.quotes.contains) == 2, !inner.contains(where: Self.quotes.contains) {
            name = inner.trimmed
        }
        // "iPhone" keeps its spelling.
        return name.prefix(2).contains(where: \.isUppercase) || name.hasPrefix("http") ? name : name.capitalised
    }

    private func trimmed(_ run: Range<Int>, isOpening: Bool) -> Range<Int> {
        let isBeforeRequest = parts.contains { $0.isRequest && $0.range.lowerBound == run.upperBound }
        parser.index = run.lowerBound
        // A greeting such as "hey Sam" can come before the request.
        if run.lowerBound == 0, isBeforeRequest, run.count <= 4, parser.isAt(.polite) {
            return run.upperBound..<run.upperBound
        }
        var start = run.lowerBound
        while start < run.upperBound, skipFiller(isOpening: isOpening) { start = min(parser.index, run.upperBound) }
        var cues: [Cue] = [.polite]
        if run.upperBound < parser.tokens.count { cues += [.and, .but] }
        if isBeforeRequest { cues += [.intend, .about, .me] }
        var end = run.upperBound
        while let shorter = (max(start, end - 4)..<end).first(where: { isFiller($0..<end, of: cues) }) { end = shorter }
        return start..<end
    }

    private func skipFiller(isOpening: Bool) -> Bool {
        if parser.take(.polite) || Self.punctuation.contains(where: parser.take(sign:)) { return true }
        return isOpening && (parser.take(.intend) || (parser.index > 0 && parser.take(.about)))
    }

    /// Whether those tokens are punctuation, or one of the cues.
    private func isFiller(_ range: Range<Int>, of cues: [Cue]) -> Bool {
        let token = parser.tokens[range.lowerBound]
        if range.count == 1, !token.isLiteral, Self.punctuation.contains(token.text) { return true }
        return cues.contains { cue in
            parser.index = range.lowerBound
            return parser.take(cue) && parser.index == range.upperBound
        }
    }

    /// True if the name tells of the evening, and false if of the morning.
    var isEveningHinted: Bool? {
        for position in freeRuns.joined() {
            parser.index = position
            if parser.isAt(.eveningHint) { return true }
            if parser.isAt(.morningHint) { return false }
        }
        return nil
    }
}
