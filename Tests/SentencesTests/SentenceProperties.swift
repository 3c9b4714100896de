import Bus
import Opps
import TestSupport
import Testing

@testable import Sentences

struct SentenceProperties {
    private static let frames = [
        "every {n} {unit}", "in {n} {unit}", "for {n} {unit}", "{n} {unit} before", "{n} times a {unit}", "at {n}",
        "at {n}:{n}",
        "on the {n}th", "{n}/{n}", "from {n} to {n}", "until {n} may", "{n} times", "by", "every", "starting",
        "next friday",
        "when it is dry", "if it will rain", "tomorrow", "tonight", "{n} {unit} after I last did it",
        "the {n}th last monday",
    ]

    private func text(_ random: inout SeededRandom, from phrases: [String]) -> String {
        let words = (0..<random.number(1...7)).map { _ in
            let table = random.number(0...1) == 0 ? phrases : Self.frames
            return table[random.number(0...table.count - 1)]
                .replacing(#/\{n\}/#) { _ in String(random.pick(0, 1, 2, 5, 12, 24, 30, 31, 59, 2030, 999_999)) }
                .replacing(
                    "{unit}", with: random.pick("seconds", "min", "hours", "day", "week", "month", "years", "workdays"))
        }
        let whole = words.joined(separator: random.pick(" ", " ", " ", ", ", " x "))
        return random.number(0...4) == 0 ? String(decoding: random.damaged(whole), as: UTF8.self) : whole
    }

    @Test(arguments: 0..<6) func anyTextGivesAnOppOrAQuestionOrAnError(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let phrases = Language.all[seed % Language.all.count].meanings.keys.sorted()
        let contexts = try [context(), context(now: "2028-02-29T23:59:30Z", zone: "Europe/Stockholm", language: "sv")]
        var count = 0
        for _ in 0..<700 {
            let text = text(&random, from: phrases)
            let answers = random.pick([], [], [1], [0, 1])
            guard let sentence = try? Sentence(text, in: contexts[random.number(0...1)], answers: answers) else {
                #expect(text.split(whereSeparator: { $0.isWhitespace }) == [])
                continue
            }
            #expect(sentence.stretches.map(\.text).joined() == text)
            guard let rule = sentence.rule else {
                #expect(sentence.question != nil, "\(text)")
                continue
            }
            let opp = try Opp(name: sentence.name, rule: rule, places: places())
            #expect(opp.rule == rule, "\(text)")
            #expect(
                try Opp(name: "A", rule: opp.condition.description, places: places()).condition == opp.condition,
                "\(text)")
            count += 1
        }
        #expect(count > 150)
    }

    @Test(arguments: Language.all.map(\.code)) func eachPhraseOfATableCanBeTyped(code: String) throws {
        let language = try #require(Language.all.first { $0.code == code })
        for phrase in language.meanings.keys {
            let tokens = Token.all(in: Array(phrase))
            #expect(tokens.map(\.text).joined(separator: " ") == phrase)
            #expect(tokens.count <= Language.longestPhrase, "\(phrase)")
        }
    }
}
