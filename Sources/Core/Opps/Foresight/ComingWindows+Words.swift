import Bus
import Text
import Zones

extension ComingWindows {
    /// "Thu 16:10–17:40"
    package func times(of window: Window, in zone: Zone) -> String {
        let now = timeline.span.from
        let from = window.span.from
        let to = window.span.to
        guard !isEndless(window) else { return tr("any time") }
        let start = from == now ? tr("now") : zone.weekdayAndTime(from, seenFrom: now)
        guard to - from > Condition.momentLength || from == now else { return start }
        guard to < timeline.span.to else { return tr("\(start) onwards") }
        let isSameDay = zone.day(of: to - .seconds(1)) == zone.day(of: from)
        let endOnSameDay = zone.day(of: to) > zone.day(of: from) ? "24:00" : zone.time(to)
        let end = isSameDay ? endOnSameDay : zone.weekdayAndTime(to, seenFrom: now)
        return "\(start)–\(end)"
    }

    /// "Thu 16:10–17:40, if you are near home"
    package func words(for window: Window, in zone: Zone) -> String {
        [times(of: window, in: zone), window.provisoWords].compactMap { $0 }.joined(separator: ", ")
    }

    /// The first window, or why there is none.
    package func summary(in zone: Zone) -> String {
        if let first = windows.first { return words(for: first, in: zone) }
        guard let unknownFrom else {
            let endsInSight = opp.condition.lastDay.map { zone.start(of: $0) < timeline.span.to } ?? false
            return endsInSight && opp.usesWeather ? tr("not expected, by the forecast") : tr("not this week")
        }
        return unknownFrom == timeline.span.from ? tr("not known yet") : tr("none in sight")
    }

    package func data(of window: Window) -> JSONObject {
        JSONObject(["opp": opp.name]) + window.span.data
            + JSONObject(["depends_on": window.proviso?.description, "by_forecast": opp.usesWeather])
    }
}

extension Window {
    package var provisoWords: String? { proviso.map { tr("if \(Paraphrase.brief.words(for: $0))") } }
}

extension Zone {
    /// With the weekday always, and the date from a week on: "Tue 19:00", "Tue 9 March 19:00".
    package func weekdayAndTime(_ instant: Instant, seenFrom now: Instant) -> String {
        let days = day(of: now).distance(to: day(of: instant))
        if days == 0 { return tr("today \(time(instant))") }
        guard days >= 7 else { return time(instant, seenFrom: now) }
        let date = day(of: instant)
        return "\(Day.shortWeekdayWords[date.weekday]) \(date.words(seenFrom: day(of: now))) \(time(instant))"
    }
}
