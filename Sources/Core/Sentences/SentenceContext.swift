import Bus
import Opps
import Zones

/// All that the meaning of a sentence hangs on.
package struct SentenceContext: Sendable {
    /// The territories that write the month before the day.
    private static let monthFirst: Set<Substring> = [
        "US", "PH", "CA", "PR", "GU", "FM", "MH", "CN", "JP", "KR", "TW", "HU",
    ]

    let now: Instant
    package let today: Day
    let settings: EngineSettings
    let places: Places
    /// The code of the user's language. It settles a sentence that reads as well in two.
    private(set) var language: String
    /// Whether "3/4" is 4 March. Nil leaves it to the sentence's language.
    let isMonthFirst: Bool?

    /// `locale` is the one for dates, such as `en_GB.UTF-8`.
    package init(now: Instant, settings: EngineSettings, places: Places, language: String, locale: String? = nil) {
        self.now = now
        self.settings = settings
        self.places = places
        self.language = language
        today = settings.zone.day(of: now)
        let territory = locale?.prefix { $0 != "." && $0 != "@" }.split(separator: "_").dropFirst().first
        isMonthFirst = territory.map(Self.monthFirst.contains)
    }

    package func with(language: String) -> SentenceContext {
        var context = self
        context.language = language
        return context
    }
}
