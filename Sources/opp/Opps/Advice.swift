import Bus
import Daemon
import Opps
import Text

/// What the user still has to set up before an Opp can fire.
struct Advice {
    let engine: Engine
    let session: Session

    func lines(for opp: Opp) -> [String] {
        var lines: [String] = []
        for line in opp.condition.flattened.compactMap(advice) where !lines.contains(line) { lines.append(line) }
        if opp.options.isDisabled { lines.append(tr("It is disabled; \"opp enable\" switches it on.")) }
        return lines + (session.isEvaluatorRunning ? [] : [tr("Nothing is watching yet. \(Session.howToStart)")])
    }

    /// Nil if the readings that a single condition needs are there, or on their way.
    func advice(for condition: Condition) -> String? {
        guard let config = try? session.config() else { return nil }
        let knowsLocation = config.given(Setting.location) != nil || hasReading { $0 == Topic.location }
        let knowsArea = knowsLocation || engine.places.named(Place.homeName) != nil
        switch condition {
        case .place where !knowsLocation:
            let place = engine.places.named(Place.homeName)?.name ?? "PLACE"
            return
                tr(
                    "Your location is not set up. Run \"opp config set location \(place)\" if this machine stays there, or use geoclue or gpsd."
                )
        case .calendar where config.calendars.isEmpty && !hasReading { $0.hasPrefix(Topic.calendarPrefix) }:
            return tr("No calendar is set up. Run \"opp calendar add NAME FILE-OR-URL\".")
        case .weather
        where !knowsArea && config.given(Setting.weatherPlace) == nil && !hasReading { $0 == Topic.weather }:
            return tr("The weather needs a position. Run \"opp place add home LAT,LON\".")
        case .clock(let test) where test.needsSun && !knowsArea:
            return tr("The sun's times need a position. Run \"opp place add home LAT,LON\".")
        case .field(let test) where !hasReading { $0 == test.topic }:
            return tr("Nothing has published \"\(test.topic)\" yet.")
        default:
            return nil
        }
    }

    private func hasReading(_ matches: (String) -> Bool) -> Bool {
        engine.readings.contains { matches($0.key) && $0.value.isFresh(at: session.now) }
    }
}
