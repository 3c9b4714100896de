import Bus

/// What keeps suggestions apart, and few.
struct Pace: Sendable, Equatable, Codable {
    /// A thing that the user has accepted, and is taken to be doing.
    struct Engagement: Sendable, Equatable, Codable {
        let key: String
        let completion: String
        var span: Interval
    }

    static let afterAny = Span.minutes(10)
    static let afterUnanswered = Span.minutes(30)

    /// The number of the last day on which the whole plan was made afresh.
    var plannedDay: Int?
    var engagement: Engagement?
    /// The last alert of an Opp that is not planned.
    var lastOtherAlert: Instant?
    private var lastSuggestion: Instant?
    /// The key of the Opp that was suggested last, until that is answered.
    private var unanswered: String?
    private var countedDay: Int?
    private var count = 0

    /// The time that a thing of this length keeps other slots away for. It includes a pause afterwards.
    static func footprint(of length: Span) -> Span { max(length + afterAny, afterUnanswered) }

    func suggestions(on day: Day) -> Int { countedDay == day.number ? count : 0 }

    /// Nil if the Done that began it has been taken back.
    func engagement(among trackers: [Tracker]) -> Engagement? {
        guard let engagement, let tracker = trackers.first(where: { $0.key == engagement.key }) else {
            return engagement
        }
        return tracker.state.progress.completions.contains { $0.id == engagement.completion } ? engagement : nil
    }

    /// No suggestion comes before this.
    func clearFrom(_ now: Instant, among trackers: [Tracker]) -> Instant {
        let rest = lastSuggestion.map { $0 + (unanswered == nil ? Self.afterAny : Self.afterUnanswered) }
        return max(now, rest ?? now, engagement(among: trackers)?.span.to ?? now)
    }

    mutating func noteSuggestion(of key: String, at now: Instant, on day: Day, isCounted: Bool) {
        count = suggestions(on: day) + (isCounted ? 1 : 0)
        countedDay = day.number
        lastSuggestion = now
        unanswered = key
    }

    mutating func noteAnswer(about key: String) {
        if unanswered == key { unanswered = nil }
    }

    mutating func follow(_ move: ClockMove) {
        plannedDay = nil
        lastSuggestion = lastSuggestion.map(move.moving(past:))
        lastOtherAlert = lastOtherAlert.map(move.moving(past:))
        guard let span = engagement?.span else { return }
        let start = move.moving(past: span.from)
        engagement?.span = Interval(from: start, to: start + (span.to - span.from))
    }
}
