import Bus

/// A value through a stretch of time. Nil is unknown.
struct Stretch<Value> {
    let span: Interval
    let value: Value?
}

/// A period of the forecast, or one that a plugin foresees.
protocol PredictedPeriod {
    associatedtype Content
    var span: Interval { get }
    var content: Content { get }
}

extension Forecast.Period: PredictedPeriod {
    var content: Weather { weather }
}

extension ForeseenPeriod: PredictedPeriod {
    var content: JSONObject { fields }
}

/// A reading of the present together with periods that tell of other times.
struct Prediction<Period: PredictedPeriod> {
    /// The periods may start up to one of their steps after they were fetched. The present reading stands until then.
    private static var longestLeadIn: Span { .hours(3) }
    /// How long a reading outweighs a period that began after it was taken.
    private static var grace: Span { .minutes(10) }

    /// Earliest first.
    let periods: [Period]
    let fetchedAt: Instant
    /// With no period in sight, it stands until `lastsUntil`.
    let present: (content: Period.Content, takenAt: Instant, lastsUntil: Instant)?

    /// What `read` makes of it through `span`, earliest first. Time that nothing tells of is left out.
    func stretches<Value>(
        over span: Interval, by basis: Projector.Basis, at now: Instant, _ read: (Period.Content) -> Value?
    ) -> [Stretch<Value>] {
        var all: [Stretch<Value>] = []
        var start = span.from
        if basis != .past, let lead = leadingStretch(by: basis, at: now, read), lead.end > start {
            all.append(Stretch(span: Interval(from: start, to: min(lead.end, span.to)), value: lead.value))
            start = lead.end
        }
        guard start < span.to else { return all }
        // A period is large, so only those that are wanted are copied.
        for index in periods.indices {
            let own = periods[index].span
            guard own.from < span.to else { break }
            guard own.to > start else { continue }
            guard basis != .past || own.from <= fetchedAt else { break }
            let part = Interval(from: max(start, own.from), to: min(own.to, span.to))
            all.append(Stretch(span: part, value: read(periods[index].content)))
        }
        return all
    }

    /// Until when the present reading is a better guess than the periods.
    private func leadingStretch<Value>(by basis: Projector.Basis, at now: Instant, _ read: (Period.Content) -> Value?)
        -> (value: Value?, end: Instant)?
    {
        guard let present else { return nil }
        let value = read(present.content)
        let period = periods.indices.first { periods[$0].span.to > now }.map { periods[$0].span }
        if let period, period.from > now, period.from - present.takenAt <= Self.longestLeadIn {
            return (value, period.from)
        }
        guard basis != .forecast, value != nil else { return nil }
        guard let period, period.from <= now else { return (value, present.lastsUntil) }
        return (value, min(present.lastsUntil, period.to, period.from > present.takenAt ? now + Self.grace : .never))
    }
}

extension Prediction<Forecast.Period> {
    /// The weather of the world's own site.
    init(weatherIn world: World, at now: Instant) {
        let forecast = world.forecast(at: now)
        periods = forecast?.periods ?? []
        fetchedAt = forecast?.fetchedAt ?? now
        let reading = world[world.weatherSite.weatherTopic]
        present = reading.flatMap { reading in
            world.weather(at: now).map { ($0, reading.time.instant, reading.staleAt) }
        }
    }
}

extension Prediction<ForeseenPeriod> {
    /// Nil unless the reading has `foreseen`. Such a reading does not stay as it is, even if it never goes stale.
    init?(_ reading: Reading, at now: Instant) {
        guard let foreseen = reading.foreseen, let fields = reading.line.data else { return nil }
        periods = foreseen
        fetchedAt = reading.time.instant
        let end = foreseen.first { $0.span.contains(now) }?.span.to ?? now + Self.grace
        present = (fields, fetchedAt, min(reading.staleAt, end))
    }
}

extension Timeline {
    /// Where stretches overlap, the later one counts.
    init<Value>(_ stretches: [Stretch<Value>], over span: Interval, _ truth: (Value) -> Bool) {
        self.init(.unknown, over: span)
        for stretch in stretches {
            set(Truth(stretch.value.map(truth)), from: stretch.span.from)
            set(.unknown, from: stretch.span.to)
        }
    }
}
