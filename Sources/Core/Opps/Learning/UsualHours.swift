import Bus

/// The hours of the day in which most of a thing's doings lie. They may run over midnight.
struct UsualHours {
    private static let leastDoings = 3
    /// A stretch that is longer says nothing.
    private static let mostHours = 6

    let firstHour: Int
    let hourCount: Int
    /// How many doings lie in them, and how many there are.
    let inside: Int
    let total: Int

    /// The shortest run of whole hours that has two thirds of the doings, if there is one.
    init?(_ trials: [Trial]) { self.init(hours: trials.filter(\.outcome.isYes).map { $0.quarterOfDay / 4 }) }

    init?(hours: [Int]) {
        guard hours.count >= Self.leastDoings else { return nil }
        for length in 1...Self.mostHours {
            let counts = (0..<24).map { first in hours.count { ($0 - first + 24) % 24 < length } }
            guard let most = counts.max(), 3 * most >= 2 * hours.count, most >= Self.leastDoings,
                let first = counts.firstIndex(of: most)
            else { continue }
            firstHour = first
            hourCount = length
            inside = most
            total = hours.count
            return
        }
        return nil
    }

    func contains(_ quarterOfDay: Int) -> Bool { (quarterOfDay / 4 - firstHour + 24) % 24 < hourCount }

    var start: Span { .hours(firstHour) }
    var end: Span { .hours((firstHour + hourCount) % 24) }
}
