import Bus

extension World {
    /// A forecast may start up to one of its steps after it was fetched. The present weather stands until then.
    private static let longestLeadIn = Span.hours(3)
    /// How long a reading outweighs a period that began after it was taken.
    private static let grace = Span.minutes(10)

    /// What a condition on the weather is through `span`, by the forecast and the present reading.
    func weatherTimeline(over span: Interval, by basis: Projector.Basis, at now: Instant, _ truth: (Weather) -> Truth)
        -> Timeline
    {
        var timeline = Timeline(.unknown, over: span)
        let (periods, fetchedAt) = forecast(at: now) ?? ([], now)
        for period in periods where period.span.to > span.from && period.span.from < span.to {
            guard basis != .past || period.span.from <= fetchedAt else { break }
            timeline.set(truth(period.weather), from: period.span.from)
            timeline.set(.unknown, from: period.span.to)
        }
        guard basis != .past, let reading = reading(Topic.weather, freshAt: now) else { return timeline }
        let present = weather(at: now).map(truth) ?? .unknown
        let taken = reading.time.instant
        let period = periods.first { $0.span.to > now }?.span
        let end: Instant
        if let period, period.from > now, period.from - taken <= Self.longestLeadIn {
            end = period.from
        } else if basis == .forecast || present == .unknown {
            return timeline
        } else if let period, period.from <= now {
            end = min(reading.staleAt, period.to, period.from > taken ? now + Self.grace : .never)
        } else {
            end = reading.staleAt
        }
        return Timeline(over: span) { $0 < end ? Verdict(present, until: end) : timeline.verdict(at: $0) }
    }
}
