import Bus
import Text

/// Why a condition is unknown, and what the user can do about it.
struct Doubt {
    let cause: String
    let remedy: String?

    init(_ cause: String, remedy: String?) {
        self.cause = cause
        self.remedy = remedy
    }

    /// One that a sensor which works would clear up.
    static func ofSensor(_ cause: String) -> Doubt {
        Doubt(cause, remedy: tr("See whether its sensor works: \"opp status\"."))
    }

    static var vaguePosition: Doubt { .ofSensor(tr("Your position is too vague, or outside the area that is known.")) }
}

extension Explainer {
    /// Why a part is unknown. Nil if that is only because its own parts are.
    func doubt(about finding: Finding) -> Doubt? {
        switch finding.condition {
        case .leaf(let leaf):
            return leaf.kind.doubt(by: self)
        case .forTheLast(_, let span, _):
            guard let start = finding.decidedAt else { return nil }
            return Doubt(
                tr("It is known only from \(time(start)) on."), remedy: tr("Wait until \(time(start + span))."))
        case .ahead:
            guard let end = finding.decidedAt else { return nil }
            let forecasts = finding.condition.weatherSites.map(\.forecastTopic)
            if let cause = forecasts.lazy.compactMap(missingReadingWords).first { return .ofSensor(cause) }
            return Doubt(tr("Nothing is foreseen from \(time(end)) on."), remedy: tr("Look less far ahead."))
        case .not, .all, .any:
            return nil
        }
    }

    /// What an input lacks, given that a condition which reads it is unknown. Nil if it lacks nothing.
    func doubt(about input: Input) -> Doubt? {
        switch input {
        case .clock, .holidays, .trips, .pomodoro, .answers:
            return nil
        case .sun:
            guard world.sunPosition == nil else { return nil }
            return Doubt(tr("The sun's times need a position."), remedy: tr("Run \"opp place add home LAT,LON\"."))
        case .weather(let site):
            return .ofSensor(missingReadingWords(of: site.weatherTopic) ?? tr("The weather reading does not say."))
        case .forecast(let site, _):
            return .ofSensor(missingReadingWords(of: site.forecastTopic) ?? tr("The forecast does not say."))
        case .calendars:
            return .ofSensor(
                world.calendars.isEmpty
                    ? tr("No calendar has been read.") : tr("Some calendar does not cover this time."))
        case .fence:
            if let cause = missingReadingWords(of: Topic.location) { return .ofSensor(cause) }
            return Doubt(tr("No fix has been exact enough to tell."), remedy: tr("Give the place a larger radius."))
        case .position:
            return missingReadingWords(of: Topic.location).map(Doubt.ofSensor)
        case .openingHours(let name):
            let hours = world.places.named(name)?.hours
            let sunEvents = hours.flatMap(OpeningHours.init)?.sunEvents ?? []
            if !sunEvents.isEmpty, let doubt = doubt(about: .sun(sunEvents)) { return doubt }
            return Doubt(
                tr("The hours of \(name) are not known."),
                remedy: hours == nil ? tr("Give the place its opening hours.") : nil)
        case .reading(let topic), .timetable(let topic):
            return missingReadingWords(of: topic).map { Doubt($0, remedy: tr("Start the plugin that publishes it.")) }
        }
    }

    /// Says that a topic has no reading, or a stale one. Nil if it has a fresh one.
    func missingReadingWords(of topic: String) -> String? {
        guard let reading = world[topic], reading.line.data != nil else {
            return tr("There is no reading of \(topic).")
        }
        return reading.isFresh(at: now) ? nil : tr("The reading of \(topic) went stale at \(time(reading.staleAt)).")
    }
}
