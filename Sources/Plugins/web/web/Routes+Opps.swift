import Bus
import Client
import Geocoding
import Notation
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
        let opps = engine.trackers.map { tracker in
            let summary = OppSummary(tracker, in: engine)
            return summary.data
                + JSONObject([
                    "live": tracker.isLive, "standing": summary.standing.text,
                    "next_text": summary.coming?.summary(in: zone),
                    "understood": paraphrase.conditions(of: tracker.opp),
                    "lacks": lacks(of: tracker.opp, in: engine, config),
                ])
        }
        let onShow = Set(engine.trackers.compactMap(\.alertOnShow))
        let alerts = try LedgerReader(at: session.paths.database).alerts(limit: 100).reversed().filter {
            $0.alert.opp != nil || $0.alert.opps != nil
        }
        return try JSONObject([
            "opps": opps, "examples": ExampleOpp.all.map(\.data),
            "alerts": alerts.filter { onShow.contains($0.alert.id) }.map { card($0, in: engine) },
            "earlier": alerts.filter { !onShow.contains($0.alert.id) }.prefix(10).map { card($0, in: engine) },
            "has_home": engine.places.named(Place.homeName) != nil,
            "has_location": config.given(Setting.location) != nil,
            "has_account": config.given(Setting.accountToken) != nil,
            "friends": engine.readings.values.filter { !$0.isWithdrawn }.compactMap {
                Topic.name(in: $0.topic, after: Topic.friendPrefix)
            }.filter { !$0.contains("/") }.sorted(),
            "has_calendar": !config.calendars.isEmpty, "snooze_s": config.value(.snooze),
            "credit": engine.forecastCredit,
            "places": engine.places.map(\.name), "units": engine.settings.units,
            "sources":
                (config.namedSettings
                + [Setting.overpassURL, .placesFile, .eventsKey].filter { config.given($0) != nil }).map(\.key),
        ])
    }

    func card(_ record: AlertRecord, in engine: Engine) -> JSONObject {
        let actions = record.alert.actions.compactMap(Answer.Action.init).map {
            JSONObject(["action": $0, "label": $0.label])
        }
        return JSONObject([
            "id": record.alert.id, "title": record.alert.wording.title, "body": record.alert.fullBody,
            "actions": actions,
            "time": engine.settings.zone.time(record.at, seenFrom: session.now), "answer": record.answer?.pastTense,
        ])
    }

    /// Each with the page on which it is mended.
    private func lacks(of opp: Opp, in engine: Engine, _ config: Config) -> [JSONObject] {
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
        return (diagnosis?.data ?? [:]) + JSONObject(["windows": windows(of: tracker, in: engine)])
    }

    private func windows(of tracker: Tracker, in engine: Engine) -> [String] {
        guard let coming = engine.comingWindows(of: tracker) else { return [] }
        let zone = engine.settings.zone
        return coming.windows.isEmpty
            ? [coming.summary(in: zone)] : coming.windows.prefix(7).map { coming.words(for: $0, in: zone) }
    }

    /// How a WHEN that is being written is understood, or where it is wrong.
    func preview(name: String, rule: String) throws -> JSONObject {
        let opp: Opp
        do {
            opp = try Opp(name: name.trimmed.isEmpty ? "?" : name, rule: rule, places: session.engine().places)
        } catch let mistake as Mistake {
            return JSONObject([
                "mistake": JSONObject([
                    "message": mistake.message, "suggestion": mistake.suggestion,
                    "before": String(mistake.text.prefix(mistake.column - 1)),
                    "after": String(mistake.text.dropFirst(mistake.column - 1)),
                ])
            ])
        }
        var engine = try session.engine(foreseeing: { _ in [opp] })
        let tracker = engine.tryOut(opp)
        let paraphrase = Paraphrase(places: engine.places, units: engine.settings.units)
        return try JSONObject([
            "parts": opp.condition.conjuncts.map(\.conjunctText), "understood": paraphrase.conditions(of: opp),
            "behaviour": paraphrase.behaviour(of: opp),
            "windows": windows(of: tracker, in: engine), "warnings": engine.warnings(about: opp),
            "lacks": lacks(of: opp, in: engine, session.config()),
            "credit": opp.usesWeather ? engine.forecastCredit : nil,
        ])
    }

    /// Seven days, in which everything has its place as a share of the day by the local clock.
    func week() throws -> JSONObject {
        session.freshen(["calendar", Topic.weather])
        let engine = try session.engine()
        let zone = engine.settings.zone
        let units = engine.settings.units
        let allComing = engine.trackers.compactMap { engine.comingWindows(of: $0) }
        let periods = engine.reading(Topic.forecast).flatMap {
            if $0.isFresh(at: session.now), case .forecast(let forecast) = $0.content { forecast.periods } else { nil }
        }
        let days = (0..<7).map { zone.day(of: session.now).advanced(by: $0) }.map { day in
            let span = Interval(from: zone.start(of: day), to: zone.start(of: day.advanced(by: 1)))
            func share(_ time: Instant) -> Double {
                min(1, max(0, Double(zone.clock(at: time) - day.startSeconds) / 86400))
            }
            func bar(_ part: Interval, _ text: String, isSure: Bool = true) -> JSONObject? {
                guard part.from < span.to, part.to > span.from else { return nil }
                return JSONObject(["from": share(part.from), "to": share(part.to), "text": text, "sure": isSure])
            }
            func times(_ part: Interval) -> String { "\(zone.time(part.from))–\(zone.time(part.to))" }
            let weather = (periods ?? []).filter { $0.span.from < span.to && $0.span.to > span.from }
            let degrees = weather.compactMap(\.weather.celsius)
            let wet = weather.filter { $0.weather.precipitation ?? .dry != .dry }.map(\.span).joined
            let lanes = allComing.map { coming in
                let bars = coming.windows.filter { !coming.isEndless($0) }.compactMap {
                    bar($0.span, coming.words(for: $0, in: zone), isSure: $0.proviso == nil)
                }
                return JSONObject(["name": coming.opp.name, "bars": bars])
            }
            let events = engine.meetings(in: span).map { ($0.span, $0.title) }
            return JSONObject([
                "title": "\(Day.weekdayWords[day.weekday]) \(day.date.day) \(Day.monthWords[day.date.month - 1])",
                "now": span.contains(session.now) ? share(session.now) : nil, "has_forecast": !weather.isEmpty,
                "temperatures": degrees.min().map {
                    "\(units.temperature(celsius: $0)) – \(units.temperature(celsius: degrees.max() ?? $0))"
                },
                "wet": wet.compactMap { bar($0, times($0)) },
                "events": events.compactMap { bar($0, "\($1) \(times($0))") },
                "lanes": lanes.filter { $0["bars"] != [] },
            ])
        }
        let anyTime = allComing.filter { $0.windows.contains(where: $0.isEndless) }.map {
            "\($0.opp.name): \($0.summary(in: zone))"
        }
        return JSONObject([
            "days": days, "any_time": anyTime, "credit": engine.forecastCredit,
            "calendar": "/windows.ics?key=\(calendarKey)",
        ])
    }

    func places() throws -> JSONObject {
        let engine = try session.engine()
        return try JSONObject([
            "places": engine.places.map { $0.data + JSONObject(["radius": engine.settings.units.length($0.radius)]) },
            "finds_addresses": session.config().given(Setting.geocoderURL) != nil,
        ])
    }

    /// With no text, where the user is.
    func find(_ text: String?) throws -> JSONObject {
        guard let text else {
            guard let (fix, _) = try session.presentFix() else {
                throw Fault(tr("Your location is not known. Choose its source under Settings."))
            }
            return JSONObject(["matches": [fix.position.data]])
        }
        switch try MapLink.Content(typed: text.trimmed) {
        case .point(let point): return JSONObject(["matches": [point.data]])
        case .search(let words):
            let matches = try Geocoder(session.config()).find(words)
            return JSONObject([
                "matches": matches.map { $0.position.data + JSONObject(["label": $0.label]) },
                "credit": matches.first?.credit,
            ])
        }
    }
}

extension MissingSetup {
    fileprivate var text: String {
        switch self {
        case .location: tr("Your location is not set up.")
        case .calendar: tr("No calendar is set up.")
        case .weatherPosition, .sunPosition: tr("The weather and the sun need a place called home.")
        case .plugin: tr("Set it up under Settings first.")
        case .publisher(let topic): tr("Nothing has published \"\(topic)\" yet.")
        }
    }

    fileprivate var data: JSONObject {
        JSONObject(["text": text, "page": self == .weatherPosition || self == .sunPosition ? "#/places" : "#/settings"])
    }
}
