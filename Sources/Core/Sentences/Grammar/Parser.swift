import Bus

/// Goes through the tokens of a sentence, in one language.
///
/// A rule of the grammar is a method that returns nil if its words do not come next. It may then leave `index` anywhere, so
/// its callers go through `attempt` or `longest`.
final class Parser {
    /// A phrase of the language that begins at some token, and the token that follows it.
    private typealias Match<Content> = (meaning: Content, end: Int)

    let characters: [Character]
    let tokens: [Token]
    let language: Language
    let context: SentenceContext
    let today: Day
    var index = 0
    /// How many rules that can contain themselves are under way. Its limit keeps the work small for any text.
    private var depth = 0
    /// For each token, and the longest first.
    private var cues: [[Match<Cue>]] = []
    private var others: [[Match<any Meaning>]] = []

    init(_ characters: [Character], tokens: [Token], in language: Language, context: SentenceContext) {
        self.characters = characters
        self.tokens = tokens
        self.language = language
        self.context = context
        today = context.today
        for start in tokens.indices {
            let all = matches(at: start).reversed()
            cues.append(all.compactMap { match in (match.meaning as? Cue).map { ($0, match.end) } })
            others.append(all.filter { !($0.meaning is Cue) })
        }
    }

    private func matches(at start: Int) -> [Match<any Meaning>] {
        var found: [Match<any Meaning>] = []
        var phrase = ""
        for position in start..<min(tokens.count, start + Language.longestPhrase) {
            let token = tokens[position]
            guard !token.isLiteral else { break }
            if position > start, token.text == "-", token.isJoined { continue }
            phrase += position == start ? token.text : " " + token.text
            for meaning in language.meanings[phrase] ?? [] {
                // "Friday's game" is not on a day that the reminder is for.
                if token.isPossessive, meaning is DayName || meaning is TimeUnit || meaning is Frequency { continue }
                found.append((meaning, position + 1))
            }
            guard position > start || language.phraseStarts.contains(phrase) else { break }
        }
        return found
    }

    var next: Token? { index < tokens.count && !tokens[index].isLiteral ? tokens[index] : nil }

    var isNextJoined: Bool { next?.isJoined == true }

    /// Whether only punctuation and politeness are left.
    var isAtEnd: Bool {
        looking {
            while take(.polite) || take(sign: ".") || take(sign: "!") || take(sign: "?") || take(.comma) {}
            return index == tokens.count
        }
    }

    /// Whether the next token is something else than a word that could go on with a name.
    var isAtBreak: Bool {
        guard let next else { return index == tokens.count }
        return next.kind == .symbol || cues[index].contains { Self.joints.contains($0.meaning) }
    }

    private static let joints: [Cue] = [
        .about, .at, .on, .in, .and, .but, .when, .whenever, .if, .unless, .polite, .remind, .every, .starting, .until,
        .by,
        .except, .next, .this, .around, .from,
    ]

    /// Whether a phrase of the language begins at the next token.
    var isAtKnownWord: Bool { index < tokens.count && !(cues[index].isEmpty && others[index].isEmpty) }

    func take(_ cue: Cue) -> Bool {
        guard index < tokens.count, let match = cues[index].first(where: { $0.meaning == cue }) else { return false }
        index = match.end
        return true
    }

    func take(anyOf cues: Cue...) -> Bool { cues.contains(where: take) }

    /// The one of these that has the longest phrase here.
    func takeLongest(of wanted: Cue...) -> Cue? {
        guard index < tokens.count, let end = cues[index].first(where: { wanted.contains($0.meaning) })?.end else {
            return nil
        }
        defer { index = end }
        return wanted.first { cue in cues[index].contains { $0.meaning == cue && $0.end == end } }
    }

    /// Takes each of these that comes, in this order.
    func skip(_ cues: Cue...) {
        for cue in cues { _ = take(cue) }
    }

    func take<Kind: Meaning>(_ kind: Kind.Type) -> Kind? {
        guard index < tokens.count else { return nil }
        for match in others[index] where type(of: match.meaning) == kind {
            index = match.end
            return match.meaning as? Kind
        }
        return nil
    }

    func take(sign: String) -> Bool {
        guard next?.text == sign else { return false }
        index += 1
        return true
    }

    /// Takes the sign only if no space comes before or after it.
    func take(joined sign: String) -> Bool {
        isNextJoined && index + 1 < tokens.count && tokens[index + 1].isJoined && take(sign: sign)
    }

    /// The full stop of "Fri." and "Jan."
    func skipStop() {
        if isNextJoined { _ = take(sign: ".") }
    }

    func isAt(_ cue: Cue) -> Bool { looking { take(cue) } }

    func isAt(_ kind: (some Meaning).Type) -> Bool { looking { take(kind) != nil } }

    /// Whether a phrase with that cue ends right before the token.
    func has(_ cue: Cue, before position: Int) -> Bool {
        guard position > 0 else { return false }
        return (max(0, position - Language.longestPhrase)..<position).contains { start in
            cues[start].contains { $0.meaning == cue && $0.end == position }
        }
    }

    /// Runs the rule without moving on.
    func looking<Value>(_ rule: () -> Value) -> Value {
        let start = index
        defer { index = start }
        return rule()
    }

    /// Moves on only if the rule gives a value.
    func attempt<Value>(_ rule: () -> Value?) -> Value? {
        let start = index
        let value = rule()
        if value == nil { index = start }
        return value
    }

    /// Moves on only if the rule holds.
    func succeeds(_ rule: () -> Bool) -> Bool { attempt { rule() ? true : nil } ?? false }

    /// The value of the rule that takes the most. Of equals, the first counts.
    func longest<Value>(_ rules: [() -> Value?]) -> Value? {
        let start = index
        var best: (value: Value, end: Int)?
        for rule in rules {
            index = start
            if let value = rule(), index > (best?.end ?? start) { best = (value, index) }
        }
        index = best?.end ?? start
        return best?.value
    }

    /// For a rule that can come inside itself, as in "the day after the day after tomorrow".
    func nested<Value>(_ rule: () -> Value?) -> Value? {
        guard depth < 2 else { return nil }
        depth += 1
        defer { depth -= 1 }
        return attempt(rule)
    }

    /// Up to 31 items, with commas or "and" between them. `mayAbut` lets a space be enough, as in dictation. The rule is told
    /// whether it reads the first.
    func list<Item>(mayAbut: Bool = false, of item: (_ isFirst: Bool) -> Item?) -> [Item]? {
        guard let first = attempt({ item(true) }) else { return nil }
        var items = [first]
        while items.count < 31 {
            let further: Item? = attempt {
                let hasComma = take(.comma)
                return take(.and) || hasComma || (mayAbut && (take(sign: "/") || !isNextJoined)) ? item(false) : nil
            }
            guard let further else { break }
            items.append(further)
        }
        return items
    }

    /// Those tokens as they were typed.
    func text(of range: Range<Int>) -> String { range.isEmpty ? "" : String(characters[characterRange(of: range)]) }

    func characterRange(of range: Range<Int>) -> Range<Int> {
        tokens[range.lowerBound].range.lowerBound..<tokens[range.upperBound - 1].range.upperBound
    }
}
