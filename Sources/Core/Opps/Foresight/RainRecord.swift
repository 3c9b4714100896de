import Bus

/// How much has fallen and will fall, by a forecast's periods. Within a period it falls evenly.
struct RainRecord {
    private struct Entry {
        let span: Interval
        let millimetres: Double
        /// All that falls in the entries before it.
        let before: Double
    }

    /// Earliest first, and with no overlap.
    private var entries: [Entry] = []

    init(_ periods: some Sequence<Forecast.Period>) {
        var total = 0.0
        for period in periods {
            let span = Interval(
                from: max(period.span.from, entries.last?.span.to ?? period.span.from), to: period.span.to)
            guard let amount = period.weather.precipitationMillimetres, span.from < span.to else { continue }
            let share =
                amount * Double((span.to - span.from).seconds) / Double((period.span.to - period.span.from).seconds)
            entries.append(Entry(span: span, millimetres: share, before: total))
            total += share
        }
    }

    /// The times at which all of the `length` before is on record.
    private func times(covering length: Span) -> [Interval] {
        let ends = entries.map(\.span).joined.map { Interval(from: $0.from + length, to: $0.to + .seconds(1)) }
        return ends.filter { $0.from < $0.to }
    }

    private func total(until time: Instant) -> Double {
        let index = entries.firstIndex(past: { $0.span.from > time }) - 1
        guard index >= 0 else { return 0 }
        let entry = entries[index]
        let share = Double((time - entry.span.from).seconds) / Double((entry.span.to - entry.span.from).seconds)
        return entry.before + entry.millimetres * min(1, share)
    }

    /// It is rounded, so that a sum which is exactly at a limit is neither above nor below it.
    private func sum(in length: Span, before time: Instant) -> Double {
        (total(until: time) - total(until: time - length)).rounded(places: 7)
    }

    /// Nil unless all of that time is on record.
    func amount(in length: Span, before time: Instant) -> Double? {
        times(covering: length).cover(time) ? sum(in: length, before: time) : nil
    }

    /// At each time of `span`, whether the amount in the `length` before it is on the wanted side of a limit.
    func timeline(of length: Span, over span: Interval, _ holds: (Double) -> Bool) -> Timeline {
        // Between two of these the amount changes at a steady rate, and so passes a limit at most once.
        let bends = entries.flatMap { [$0.span.from, $0.span.to, $0.span.from + length, $0.span.to + length] }
        let sorted = Set(bends.filter(span.contains)).sorted()
        var timeline = Timeline(.unknown, over: span)
        for known in times(covering: length).intersected(with: [span]) {
            let starts = [known.from] + sorted.filter { $0 > known.from && $0 < known.to }
            for (start, end) in zip(starts, starts.dropFirst() + [known.to]) {
                let first = holds(sum(in: length, before: start))
                timeline.set(Truth(first), from: start)
                guard holds(sum(in: length, before: end - .seconds(1))) != first else { continue }
                let change = (start.seconds..<end.seconds).firstIndex(past: {
                    holds(sum(in: length, before: Instant(seconds: $0))) != first
                })
                timeline.set(Truth(!first), from: Instant(seconds: change))
            }
            timeline.set(.unknown, from: known.to)
        }
        return timeline
    }
}
