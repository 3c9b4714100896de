import Bus

/// Counts tries by their subject, a quarter of an hour at a time.
struct Limiter {
    private static let window = Duration.seconds(900)

    private var tries: [String: (count: Int, until: ContinuousClock.Instant)] = [:]

    mutating func count(_ subject: String, upTo limit: Int) throws {
        let entry = tries[subject].flatMap { $0.until > .now ? $0 : nil } ?? (count: 0, until: .now + Self.window)
        guard entry.count < limit else {
            let wait = Span.seconds(Int((entry.until - .now).components.seconds) + 1)
            throw Refusal(429, "too many tries; wait \(wait.roundedToMinutes.spoken)", wait: wait)
        }
        tries[subject] = (entry.count + 1, entry.until)
    }

    /// For a try that turned out to be right.
    mutating func forgive(_ subject: String) { tries[subject]?.count -= 1 }

    mutating func sweep() { tries = tries.filter { $0.value.until > .now } }
}
