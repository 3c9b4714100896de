import Bus
import Opps

extension Sentence {
    /// The one day, with any time, that a text gives and nothing besides. Unlike a reminder's, it may have passed.
    ///
    /// Another program has written it for a task that is there already, so a date without a year is the nearest such one.
    package static func date(in text: String, context: SentenceContext) -> (day: Day, time: Span?)? {
        let characters = Array(text.prefix(maximumLength))
        let tokens = Token.all(in: characters)
        let languages = Language.all.filter { context.language.hasPrefix($0.code) } + Language.all
        for language in languages {
            let parser = Parser(characters, tokens: tokens, in: language, context: context)
            guard let timing = parser.timing(after: .limit)?.timing, parser.isAtEnd, !timing.isRepeating,
                timing.days.count == 1, timing.sun == nil
            else { continue }
            let wish = timing.days[0]
            let earliest =
                wish.year.map { Day(year: $0, month: 1, day: 1) }
                ?? context.today.advanced(by: wish.month == nil ? 0 : -90)
            var composer = Composer(draft: Draft(), context: context, isEveningHinted: nil, answers: [])
            return wish.first(from: earliest).map { ($0, composer.times(of: timing, for: .otherDays).first) }
        }
        return nil
    }
}
