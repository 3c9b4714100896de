/// Which of a phrase's forms goes with a count. A catalogue's header gives it as an expression in C, in `n`.
struct PluralRule: Sendable {
    private typealias Term = @Sendable (_ count: Int) -> Int
    private typealias Operation = @Sendable (Int, Int) -> Int

    static let english = PluralRule { $0 == 1 ? 0 : 1 }
    /// The longest rule of any language is under 200 characters, and a longer one could nest too deeply.
    private static let maximumLength = 400

    /// The operators that gettext allows, from the loosest to the tightest.
    private static let levels: [[(sign: String, apply: Operation)]] = [
        [("||", { $0 != 0 || $1 != 0 ? 1 : 0 })],
        [("&&", { $0 != 0 && $1 != 0 ? 1 : 0 })],
        [("==", { $0 == $1 ? 1 : 0 }), ("!=", { $0 != $1 ? 1 : 0 })],
        [
            ("<=", { $0 <= $1 ? 1 : 0 }), (">=", { $0 >= $1 ? 1 : 0 }), ("<", { $0 < $1 ? 1 : 0 }),
            (">", { $0 > $1 ? 1 : 0 }),
        ],
        [("+", { $0 &+ $1 }), ("-", { $0 &- $1 })],
        [("*", { $0 &* $1 }), ("/", { $1 > 0 ? $0 / $1 : 0 }), ("%", { $1 > 0 ? $0 % $1 : 0 })],
    ]

    private let term: Term

    private init(_ term: @escaping Term) { self.term = term }

    /// Nil if the header has no rule that can be read.
    init?(header: String) {
        let parts = header.filter { $0 != " " }.split(whereSeparator: ";\n".contains)
        guard var rest = parts.first(where: { $0.hasPrefix("plural=") })?.dropFirst("plural=".count),
            rest.count <= Self.maximumLength, let term = Self.choice(&rest), rest.isEmpty
        else { return nil }
        self.term = term
    }

    func form(for count: Int) -> Int { term(Int(clamping: count.magnitude)) }

    private static func take(_ sign: String, from rest: inout Substring) -> Bool {
        guard rest.hasPrefix(sign) else { return false }
        rest = rest.dropFirst(sign.count)
        return true
    }

    private static func choice(_ rest: inout Substring) -> Term? {
        guard let condition = operation(&rest, level: 0) else { return nil }
        guard take("?", from: &rest) else { return condition }
        guard let yes = choice(&rest), take(":", from: &rest), let no = choice(&rest) else { return nil }
        return { condition($0) != 0 ? yes($0) : no($0) }
    }

    private static func operation(_ rest: inout Substring, level: Int) -> Term? {
        guard level < levels.count else { return operand(&rest) }
        guard var whole = operation(&rest, level: level + 1) else { return nil }
        while let apply = levels[level].first(where: { take($0.sign, from: &rest) })?.apply {
            guard let right = operation(&rest, level: level + 1) else { return nil }
            whole = { [left = whole] in apply(left($0), right($0)) }
        }
        return whole
    }

    private static func operand(_ rest: inout Substring) -> Term? {
        if take("n", from: &rest) { return { $0 } }
        if take("!", from: &rest) {
            guard let inner = operand(&rest) else { return nil }
            return { inner($0) == 0 ? 1 : 0 }
        }
        if take("(", from: &rest) {
            guard let inner = choice(&rest), take(")", from: &rest) else { return nil }
            return inner
        }
        let digits = rest.prefix(while: \.isNumber)
        rest = rest.dropFirst(digits.count)
        guard let number = Int(digits) else { return nil }
        return { _ in number }
    }
}
