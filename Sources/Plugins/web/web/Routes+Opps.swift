import Bus
import Client
import Opps
import Settings
import Store
import Text

extension Routes {

    func opps() throws -> JSONObject {
        let engine = try session.foreseeingEngine()
        let config = try session.config()
        let zone = engine.settings.zone
        let paraphrase = Paraphrase(places: engine.places, units: engine.settings.units)
        func isDoneToday(_ tracker: Tracker) -> Bool {
            (tracker.state.progress.finishedAt ?? tracker.state.progress.lastDone).map(zone.day(of:))
                == zone.day(of: session.now)
        }
        let opps = engine.trackers.filter { !$0.isFinished || isDoneToday($0) }.map { tracker in
            let summary = OppSummary(tracker, in: engine)
            return summary.data
                + JSONObject([
                    "live": tracker.isLive, "standing": summary.standing.text,
                    "next_text": summary.nextWords, "planned_text": summary.slots.isEmpty ? nil : summary.nextTimes,
                    "is_done_today": isDoneToday(tracker),
                    "is_finished": tracker.isFinished,
                    "thing_text": engine.standingWords(of: tracker).first,
                    "understood": paraphrase.conditions(of: tracker.opp),
                    "headline": paraphrase.headline(of: tracker.opp, on: zone.day(of: session.now)),
                    "lacks": lacks(of: tracker.opp, in: engine, config),
                ])
        }
        let onShow = Set(engine.trackers.flatMap(\.alertsOnShow))
        let alerts = try LedgerReader(at: session.paths.database).alerts(limit: 100).reversed().filter {
            $0.alert.opp != nil || $0.alert.opps != nil
        }
        return try JSONObject([
            "opps": opps, "welcome": welcome(in: engine),
            "alerts": alerts.filter { onShow.contains($0.alert.id) }.map { card($0, in: engine) },
            "earlier": alerts.filter { !onShow.contains($0.alert.id) }.prefix(10).map { card($0, in: engine) },
            "snooze_s": config.value(.snooze),
            "credit": engine.credit(for: engine.trackers.map(\.opp)),

        ])
    }

    /// How far a newcomer has come.
    func welcome(in engine: Engine) throws -> JSONObject {
        let config = try session.config()
        return JSONObject([
            "has_opps": !engine.trackers.isEmpty, "has_home": engine.places.named(Place.homeName) != nil,
            "has_location": config.given(Setting.location) != nil || config.source(providing: Topic.location) != nil,
            "has_calendar": !config.calendars.isEmpty,
            "has_account": config.plugins["account"].map(config.isSetUp) ?? false,
            "examples": ExampleOpp.notYetAdded(to: engine, at: session.now).map(\.data),
        ])
    }

    func card(_ record: AlertRecord, in engine: Engine) -> JSONObject {
        let actions = record.alert.buttons.map { JSONObject(["action": $0.action, "label": $0.label]) }
        return JSONObject([
            "id": record.alert.id, "title": record.alert.wording.title, "body": record.alert.fullBody,
            "actions": actions, "opp": record.alert.opp,
            "key": record.alert.opp.flatMap { try? engine.tracker(named: $0).key },
            "is_about_things": record.alert.isAboutThings,
            "time": engine.settings.zone.time(record.at, seenFrom: session.now), "answer": record.answer?.pastTense,
        ])
    }

    /// Each with the page on which it is mended.
    func lacks(of opp: Opp, in engine: Engine, _ config: Config) -> [JSONObject] {
        opp.condition.leaves.compactMap { MissingSetup(for: $0, in: engine, config: config)?.data }.reduce(into: []) {
            if !$0.contains($1) { $0.append($1) }
        }
    }

    func why(_ name: String) throws -> JSONObject {
        let engine = try session.engine(
            foreseeing: { engine in engine.trackers.map(\.opp).filter { $0.name == name } }, withLocation: true)
        guard let tracker = try? engine.tracker(named: name) else { return JSONObject(["gone": true]) }
        let config = try session.config()
        let diagnosis = engine.diagnosis(of: tracker) { test in
            MissingSetup(for: test, in: engine, config: config)?.text
                ?? test.sensor.map { _ in tr("See how its sensor is doing, under Settings.") }
        }
        let habit = try session.habitRecord(of: tracker, in: engine).map {
            $0.progress + JSONObject(["calendar": $0.calendar])
        }
        return (diagnosis?.data ?? [:]) + JSONObject(["windows": windows(of: tracker, in: engine), "habit": habit])
    }

    func windows(of tracker: Tracker, in engine: Engine) -> [String] {
        guard let coming = engine.comingWindows(of: tracker) else { return [] }
        let zone = engine.settings.zone
        return coming.windows.isEmpty
            ? [OppSummary(tracker, in: engine).nextWords ?? coming.summary(in: zone)]
            : coming.windows.prefix(tracker.opp.options.isOnce ? 1 : 7).map { coming.words(for: $0, in: zone) }
    }

}

extension MissingSetup {
    fileprivate var text: String {
        switch self {
        case .location: tr("Your location is not set up.")
        case .calendar: tr("No calendar is set up.")
        case .weatherPosition, .sunPosition: tr("The weather and the sun need a place called home.")
        case .plugin: tr("Set it up under Settings first.")
        case .weatherField(let field, let provider): Self.words(for: field, lackedBy: provider)
        case .publisher(let topic): tr("Nothing has published \"\(topic)\" yet.")
        }
    }

    fileprivate var data: JSONObject {
        JSONObject(["text": text, "page": self == .weatherPosition || self == .sunPosition ? "#/places" : "#/settings"])
    }
}
