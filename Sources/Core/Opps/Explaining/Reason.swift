import Text

/// One reading behind a condition's value.
package struct Reason: Sendable, Equatable {
    /// For an alert's body: "12 °C".
    package var phrase: String
    /// For its `because`: "The temperature is 12 °C."
    package var sentence: String
    package var credit: String?
    /// What takes the place of `phrase` after another reason, as in "Tuesday 2 March, at 19:00".
    var laterPhrase: String?

    init(_ phrase: String, _ sentence: String, credit: String? = nil) {
        self.phrase = phrase
        self.sentence = sentence
        self.credit = credit
    }

    /// The same, with a further fact in parentheses.
    func adding(_ fact: String) -> Reason {
        Reason("\(phrase) (\(fact))", "\(sentence.dropLast()) (\(fact)).", credit: credit)
    }

    static func itIs(_ phrase: String) -> Reason { Reason(phrase, tr("It is \(phrase).")) }
    static func youAre(_ phrase: String) -> Reason { Reason(phrase, tr("You are \(phrase).")) }
}

extension Reason {
    /// For a phrase that is a whole clause.
    init(sentenceOf phrase: String) { self.init(phrase, phrase + ".") }

    static func noEvent(matches condition: String) -> Reason {
        Reason(condition.negated(unless: false), tr("No event matches \"\(condition)\"."))
    }
}

extension String {
    /// "not …", unless it holds.
    func negated(unless holds: Bool) -> String { holds ? self : tr("not \(self)") }
}
