import Bus
import Notation
import Text
import Zones

/// `after 18:00`, `before sunset`, `between 22:00 and 06:00` and the moment `at 7pm`.
struct TimeCondition: ClockCondition {
    enum Form: Equatable {
        case after(TimeOfDay)
        case before(TimeOfDay)
        case between(TimeOfDay, TimeOfDay)
        case at(TimeOfDay)
    }

    static let guide = Guide(
        group: .time, examples: ["after 18:00", "before sunset", "between 22:00 and 06:00", "at 7pm"],
        firstWords: ["after", "before", "between", "at"],
        otherNames: [
            "until": "before", "from": "between", "sunset": "at sunset", "sunrise": "at sunrise",
            "morning": "between 07:00 and 12:00", "afternoon": "between 12:00 and 18:00", "evening": "after 18:00",
        ],
        samples: ["after {time}", "before {time}", "between 6:05 and {time}", "between {time} and 21:05", "at {time}"])

    let form: Form
    let sunEvents: [SunEvent]

    init(_ form: Form) {
        self.form = form
        sunEvents = [form.ends.start, form.ends.end].compactMap(\.sunEvent)
    }

    static func parse(from parser: inout ConditionParser) throws(Mistake) -> Self? {
        if parser.scanner.take("after") { return try Self(.after(parser.scanner.timeOfDay())) }
        if parser.scanner.take("before") { return try Self(.before(parser.scanner.timeOfDay())) }
        if parser.scanner.take("at") { return try Self(.at(moment(from: &parser))) }
        guard parser.scanner.take("between") else { return nil }
        let start = try parser.scanner.timeOfDay()
        try parser.scanner.expect("and", tr("write it as in \"between 07:00 and sunset\""))
        let position = parser.scanner.next
        let end = try parser.scanner.timeOfDay()
        guard start != end else {
            throw parser.scanner.mistake(
                tr("both ends are the same time"), tr("for one time, write \"at \(start)\""), at: position)
        }
        return Self(.between(start, end))
    }

    private static func moment(from parser: inout ConditionParser) throws(Mistake) -> TimeOfDay {
        let before = parser.scanner
        do {
            return try parser.scanner.timeOfDay()
        } catch {
            guard let place = parser.places.named(before.upcoming) else { throw error }
            throw before.mistake(error.message, tr("for a place, write \"near \(place.name)\""))
        }
    }

    var description: String {
        switch form {
        case .after(let time): "after \(time)"
        case .before(let time): "before \(time)"
        case .between(let start, let end): "between \(start) and \(end)"
        case .at(let time): "at \(time)"
        }
    }

    var isMoment: Bool { if case .at = form { true } else { false } }

    func asksForOddHours(wakingAt start: Span) -> Bool {
        switch form {
        case .after, .between, .at: true
        case .before(.clock(let end)): end != .zero && end <= start
        case .before(.sun(let event, _)): event.isRising
        }
    }

    var times: [TimeOfDay] {
        switch form {
        case .after(let time), .before(let time), .at(let time): [time]
        case .between(let start, let end): [start, end]
        }
    }

    func verdict(at now: Instant, on today: Day, by almanac: Almanac) -> Verdict {
        let days = days(around: today)
        guard case .at(let time) = form else {
            return Verdict(at: now, inside: days.lazy.compactMap { stretch(on: $0, by: almanac) })
        }
        return Verdict(
            at: now,
            moments: days.lazy.compactMap { day in almanac.instant(of: time, on: day).map { ($0, day.number) } })
    }

    /// The stretch that starts on `day`.
    func stretch(on day: Day, by almanac: Almanac) -> Interval? {
        let (start, end) = form.ends
        return almanac.stretch(from: start, to: end, on: day, endsNextDay: end == .midnight || runsPastMidnight)
    }

    var runsPastMidnight: Bool {
        guard case .between(let start, let end) = form else { return false }
        return end != .midnight && TimeOfDay.wraps(from: start, to: end)
    }

    /// If `after` and `before` are used for a stretch over midnight, the `between` that was meant.
    static func betweenMeant(by leaves: [Leaf]) -> Self? {
        let forms = leaves.compactMap { ($0.kind as? Self)?.form }
        for case .after(let start) in forms {
            for case .before(let end) in forms where TimeOfDay.wraps(from: start, to: end) {
                return Self(.between(start, end))
            }
        }
        return nil
    }

    var words: String {
        switch form {
        case .after(let time): tr("after \(time.words)")
        case .before(let time): tr("before \(time.words)")
        case .between(let start, let end): tr("between \(start.words) and \(end.words)")
        case .at(let time): tr("at \(time.words)")
        }
    }

    func reason(holds: Bool, by explainer: Explainer) -> Reason? {
        let zone = explainer.world.zone
        func byClock(_ phrase: String) -> Reason { Reason(phrase, tr("It is \(zone.time(explainer.now)), \(phrase).")) }
        guard holds else { return byClock(words.negated(unless: false)) }
        switch form {
        case .after:
            return byClock(words)
        case .at(.sun(let event, let offset)) where offset != .zero:
            let name = TimeOfDay.sun(event, offset: .zero).words
            let length = Span.seconds(abs(offset.seconds)).spoken
            let clock = zone.time(explainer.now - offset)
            let phrase =
                offset < .zero
                ? tr("\(name) is in \(length), at \(clock)") : tr("\(name) was \(length) ago, at \(clock)")
            return Reason(phrase, phrase.capitalised + ".")
        case .at(let time):
            let reason = time.sunEvent == nil ? Reason.itIs(time.words) : byClock(time.words)
            var moment = Reason(tr("it is \(time.words)"), reason.sentence)
            moment.laterPhrase = words
            return moment
        case .before(let end), .between(_, let end):
            let today = zone.day(of: explainer.now)
            let stretches = (-1...1).compactMap { stretch(on: today.advanced(by: $0), by: explainer.world.almanac) }
            guard end.sunEvent != nil, let stretch = stretches.first(where: { $0.contains(explainer.now) }) else {
                return Reason(tr("before \(end.words)"), byClock(words).sentence)
            }
            return byClock(tr("before \(end.words)") + " (\(zone.time(stretch.to)))")
        }
    }

    func paraphrase(holds: Bool, by paraphrase: Paraphrase) -> String {
        let phrase =
            switch form {
            case .at(let time): time.words
            case .before(.midnight): tr("any time of day")
            case .after, .before: Self(.between(form.ends.start, form.ends.end)).words
            case .between: runsPastMidnight ? tr("\(words) the next day") : words
            }
        return paraphrase.itIs(phrase, holds: holds)
    }

    static func pickers(in context: PickerContext) -> [Picker] {
        let example: FormValues = [
            "how": "between", "startBy": "clock", "start": "09:00", "endBy": "clock", "end": "18:00",
        ]
        let picker = Picker("time", title: tr("Time"), order: 10, example: example) { (condition: Self) in
            var values: FormValues = ["how": String(condition.description.prefix { $0 != " " })]
            for (name, time) in zip(["start", "end"], condition.times) {
                guard values.set(name, to: time) else { return nil }
            }
            return values
        } fields: { values in
            let isBetween = values["how"] == "between"
            let choices = [
                ("between", tr("between")), ("after", tr("after")), ("before", tr("before")), ("at", tr("exactly at")),
            ]
            let start = FormField.timeOfDay("start", isBetween ? tr("From") : tr("Time"), values)
            let end = isBetween ? FormField.timeOfDay("end", tr("To"), values) : []
            return [.menu("how", tr("When"), choices)] + start + end
        } write: { values in
            let end = values["how"] == "between" ? " and \(values.timeOfDay("end"))" : ""
            return "\(values["how"]) \(values.timeOfDay("start"))\(end)"
        }
        return [picker.asCommon]
    }
}

extension TimeCondition.Form {
    /// Where its stretch starts and ends. `before sunset` starts at sunrise, and `before dusk` at dawn.
    fileprivate var ends: (start: TimeOfDay, end: TimeOfDay) {
        switch self {
        case .after(let time), .at(let time): (time, .midnight)
        case .before(let time) where time.sunEvent == .sunset: (.sun(.sunrise, offset: .zero), time)
        case .before(let time) where time.sunEvent == .dusk: (.sun(.dawn, offset: .zero), time)
        case .before(let time): (.midnight, time)
        case .between(let start, let end): (start, end)
        }
    }
}
