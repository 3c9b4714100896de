import Bus
import Client
import Opps
import Text

/// The commands that would let an Opp fire.
struct Advice {
    let engine: Engine
    let session: Session

    func lines(for opp: Opp) -> [String] {
        var lines = opp.condition.leaves.compactMap(advice).withoutRepeats
        if opp.options.isDisabled { lines.append(tr("It is disabled; \"opp enable\" switches it on.")) }
        return lines + (session.isEvaluatorRunning ? [] : [tr("Nothing is watching yet. \(Session.howToStart)")])
    }

    /// For a condition that is unknown: what is to be set up, or else which plugin has gone silent.
    func remedy(for leaf: Leaf) -> String? {
        if let advice = advice(for: leaf) { return advice }
        let topics = leaf.inputs(among: engine.places).compactMap {
            if case .reading(let topic) = $0 { topic } else { nil }
        }
        guard let topic = leaf.field?.topic ?? topics.first, engine.reading(topic)?.isFresh(at: session.now) != true,
            let plugin = try? session.config().plugins.publisher(of: topic)
        else { return nil }
        return tr("It comes from the plugin \"\(plugin.name)\". \"opp status\" says how that is doing.")
    }

    func advice(for leaf: Leaf) -> String? {
        switch (try? session.config()).flatMap({ MissingSetup(for: leaf, in: engine, config: $0) }) {
        case .location:
            let place = engine.places.named(Place.homeName)?.name ?? "PLACE"
            return tr(
                "Your location is not set up. Run \"opp config set location \(place)\" if this machine stays there, or use geoclue or gpsd."
            )
        case .calendar: return tr("No calendar is set up. Run \"opp calendar add NAME FILE-OR-URL\".")
        case .weatherPosition: return tr("The weather needs a position. Run \"opp place add home LAT,LON\".")
        case .sunPosition: return tr("The sun's times need a position. Run \"opp place add home LAT,LON\".")
        case .weatherField(let field, let provider):
            return MissingSetup.words(for: field, lackedBy: provider) + " "
                + tr("To use it, run \"opp config set weather.provider open-meteo\".")
        case .publisher(let topic): return tr("Nothing has published \"\(topic)\" yet.")
        case .plugin(_, _, let command?): return tr("Its source is not set up. Run \"\(command)\".")
        case .plugin(let name, let keys, nil):
            return tr("Its source is not set up. The plugin \"\(name)\" needs one of the settings \(keys).")
        case nil: return nil
        }
    }
}
