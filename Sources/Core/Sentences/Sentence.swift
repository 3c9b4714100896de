import Bus
import Notation
import Opps
import Text

/// What a person has said that they want to be reminded of, as an Opp or as a question back.
package struct Sentence: Sendable {
    package enum Question: Sendable, Equatable {
        /// It has no time that can be used. The answer is a text.
        case time(String)
        /// The answer is the number of one of these, from 0. Until then the rule is that of the first.
        case choice(String, answers: [String])
        /// It names a place that is not saved.
        case place(String)

        package var text: String {
            switch self {
            case .time(let text), .choice(let text, _): text
            case .place(let name): tr("Where is \"\(name)\"? It is not one of your places yet.")
            }
        }
    }

    /// In characters.
    package static let maximumLength = 1000

    /// What is to be done. It is empty if the sentence has only a time.
    package private(set) var title = ""
    /// The WHEN with its options. It is nil only together with a question.
    package private(set) var rule: String?
    package private(set) var question: Question?
    /// All of the text, in stretches that have or have not been taken for a time or a condition.
    package private(set) var stretches: [(text: String, isUnderstood: Bool)] = []

    /// For a sentence that has only a condition, such as "when it is time to leave".
    private var occasionWords: String?

    /// What the Opp is called. It leaves room for a number, in case the name is taken.
    package var name: String {
        let limit = String.maximumNameLength - 10
        guard title.unicodeScalars.count > limit else { return title.isEmpty ? occasionWords ?? tr("Reminder") : title }
        return String(String.UnicodeScalarView(title.unicodeScalars.prefix(limit - 1))).trimmed + "…"
    }

    /// `answers` are those to the choices that this same text has raised so far, in order.
    package init(_ text: String, in context: SentenceContext, answers: [Int] = []) throws {
        guard text.utf8.count <= 16 * Self.maximumLength, text.count <= Self.maximumLength else {
            throw Fault(tr("a sentence can have at most \(Self.maximumLength) characters"))
        }
        let characters = Array(text)
        let tokens = Token.all(in: characters)
        guard !tokens.isEmpty else { throw Fault(tr("the sentence is empty")) }
        let outlines = Language.all.map { Outline(Parser(characters, tokens: tokens, in: $0, context: context)) }
        let own = outlines.first { context.language.hasPrefix($0.parser.language.code) } ?? outlines[0]
        var outline = outlines.reduce(own) { $1.score > $0.score ? $1 : $0 }
        let (draft, surplus) = outline.settle()
        title = outline.name
        stretches = outline.stretches
        if !draft.situations.isEmpty {
            let words = stretches.filter(\.isUnderstood).flatMap { $0.text.split(whereSeparator: \.isWhitespace) }
            occasionWords = words.joined(separator: " ").shortened(to: 60).capitalised
        }
        compose(draft, of: outline, leaving: surplus, answers: answers[...])
    }

    private mutating func compose(
        _ draft: Draft, of outline: Outline, leaving surplus: String?, answers: ArraySlice<Int>
    ) {
        if let place = draft.unknownPlace {
            question = .place(place)
            return
        }
        let context = outline.parser.context
        let unread = outline.unreadWords
        if let unread, unread.isBesideTime || !draft.hasTime {
            return askForTime(since: tr("\"\(unread.words)\" was not understood."))
        }
        guard draft.hasTime else { return askForTime(since: surplus.map { tr("\"\($0)\" cannot be used alone.") }) }
        var composer = Composer(
            draft: draft, context: context, isEveningHinted: outline.isEveningHinted, answers: answers)
        do {
            let note = title.isEmpty || name == title ? "" : "; note \(title.quoted)"
            rule = try Opp(name: name, rule: composer.rule() + note, places: context.places).rule
        } catch let mistake as Mistake {
            return askForTime(since: mistake.message.capitalised + ".")
        } catch {
            return askForTime(since: "\(error)")
        }
        question = composer.question
        guard question == nil, let words = surplus ?? unread?.words else { return }
        if let answer = composer.answers.first {
            if answer != 0 { askForTime(since: nil) }
        } else {
            let text = tr("\"\(words)\" is taken as part of the name, and not as a time or a condition. Is that right?")
            question = .choice(text, answers: [tr("yes"), tr("no")])
        }
    }

    private mutating func askForTime(since reason: String?) {
        rule = nil
        question = .time([reason, tr("When do you want to be reminded?")].compactMap(\.self).joined(separator: " "))
    }
}
