import Bus
import Notation
import Text

/// Reads a WHEN: `or` over `and` over the `X … D` forms over `not` over one condition or parentheses.
struct ConditionParser {
    static let maximumDepth = 32
    static let furthestAhead = Span.days(366)

    var scanner: Scanner
    let places: Places
    private var depth = 0
    private var slots = Slots()

    init(scanner: Scanner, places: Places) {
        self.scanner = scanner
        self.places = places
    }

    mutating func condition() throws(Mistake) -> Condition {
        var choices: [Condition] = []
        repeat {
            var parts: [Condition] = []
            repeat { parts.append(try lasting()) } while scanner.take("and")
            choices.append(parts.count == 1 ? parts[0] : .all(parts))
        } while scanner.take("or")
        return choices.count == 1 ? choices[0] : .any(choices)
    }

    private mutating func lasting() throws(Mistake) -> Condition {
        let outer = depth
        defer { depth = outer }
        var condition = try negated()
        while true {
            if scanner.take(anyOf: ["for the last", "for the past"]) {
                condition = try .forTheLast(condition, scanner.duration(), slot: slots.histories.takeSlot())
            } else if let extent = scanner.take(Condition.Extent.self) ?? (scanner.take("in the next") ? .within : nil)
            {
                let start = scanner.next
                let span = try scanner.duration()
                guard span <= Self.furthestAhead else {
                    throw scanner.mistake(
                        tr("this is too far ahead"), tr("the longest is \(Self.furthestAhead)"), at: start)
                }
                condition = .ahead(condition, extent, span)
            } else {
                return condition
            }
            try descend()
        }
    }

    private mutating func negated() throws(Mistake) -> Condition {
        let outer = depth
        defer { depth = outer }
        if try takeNot() {
            try descend()
            return try .not(negated())
        }
        let start = scanner.next
        guard scanner.take("(") else { return try leaf() }
        try descend()
        let inner = try condition()
        guard scanner.take(")") else {
            let isOver = scanner.isAtEnd || scanner.peek == ";"
            throw isOver ? scanner.mistake(tr("this ( is never closed"), tr("add a )"), at: start) : strayText()
        }
        return inner
    }

    /// Takes `not`, unless it is the start of a topic's name.
    private mutating func takeNot() throws(Mistake) -> Bool {
        guard scanner.isAt("not") else { return false }
        var copy = scanner
        return try copy.takeFieldPath() == nil && scanner.take("not")
    }

    /// One condition that has no others in it.
    private mutating func leaf() throws(Mistake) -> Condition {
        let parsed = try kind()
        let leaf = Condition.leaf(Leaf(parsed, slots: &slots))
        return parsed.isWrittenAsOpposite ? .not(leaf) : leaf
    }

    mutating func kind() throws(Mistake) -> any ConditionKind {
        let start = scanner.position
        for kind in Condition.kinds {
            if let parsed = try kind.parse(from: &self) {
                return try WeatherAtCondition(extending: parsed, from: &self) ?? parsed
            }
            scanner.position = start
        }
        throw unknownCondition()
    }

    private mutating func descend() throws(Mistake) {
        depth += 1
        guard depth <= Self.maximumDepth else {
            throw scanner.mistake(
                tr("conditions nest more than \(Self.maximumDepth) deep"), tr("use fewer parentheses"))
        }
    }

    private var isAtPlaceAfterAt: Bool {
        var rest = self
        return rest.scanner.take("at") && rest.isAtSpot
    }

    /// The mistake for whatever follows a whole condition without belonging there.
    func strayText() -> Mistake {
        if scanner.peek == ")" { return scanner.mistake(tr("this ) closes nothing"), tr("remove it, or add a (")) }
        let advice =
            if Options.phrases.contains(where: scanner.isAt) {
                tr("put \";\" before an option")
            } else if isAtPlaceAfterAt {
                tr("put \"at PLACE\" right after a condition on the weather, as in \"dry at home for the next 2h\"")
            } else if ["at", "on", "after", "before", "between", "near"].contains(where: scanner.isAt) {
                tr("put \"and\" before it")
            } else if scanner.isAt("for") {
                tr("did you mean \"for the last\" or \"for the next\"?")
            } else {
                tr("join conditions with \"and\" or \"or\"")
            }
        return scanner.expected(
            tr("\"and\", \"or\" or \";\""), like: ["for", "on"].contains(where: scanner.isAt) ? [] : ["and", "or"],
            advice)
    }
}
