import Bus
import Client
import HTTPServer
import Opps
import Text

extension Routes {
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
        let slots = Dictionary(grouping: engine.slots, by: \.name)
        let days = (0..<7).map { zone.day(of: session.now).advanced(by: $0) }.map { day in
            let span = Interval(from: zone.start(of: day), to: zone.start(of: day.advanced(by: 1)))
            func share(_ time: Instant) -> Double {
                min(1, max(0, Double(zone.clock(at: time) - day.startSeconds) / 86400))
            }
            func times(_ part: Interval) -> String {
                guard part.to - part.from > .minutes(1) else { return zone.time(part.from) }
                let end = part.to >= span.to ? "24:00" : zone.time(part.to)
                return "\(zone.time(max(part.from, span.from)))–\(end)"
            }
            func bar(_ part: Interval, _ text: String, isSure: Bool = true) -> JSONObject? {
                guard part.from < span.to, part.to > span.from else { return nil }
                return JSONObject([
                    "from": share(part.from), "to": share(part.to), "text": text, "times": times(part), "sure": isSure,
                ])
            }
            let weather = (periods ?? []).filter { $0.span.from < span.to && $0.span.to > span.from }
            let degrees = weather.compactMap(\.weather.celsius)
            let wet = weather.filter { ($0.weather.precipitation ?? .dry) != .dry }.map(\.span).joined
            let lanes = allComing.map { coming in
                let windows = coming.windows.filter { !coming.isEndless($0) }.compactMap {
                    bar($0.span, coming.words(for: $0, in: zone), isSure: $0.proviso == nil)
                }
                // What has been given its times is shown at those, and not wherever it could be.
                let bars = slots[coming.opp.name]?.compactMap { bar($0.span, times($0.span)) } ?? windows
                return JSONObject([
                    "name": coming.opp.name, "bars": bars,
                    "is_planned": coming.opp.isPlanned && slots[coming.opp.name] != nil,
                ])
            }
            let events = engine.meetings(in: span).map { ($0.span, $0.title) }
            return JSONObject([
                "title": day.longWords,
                "now": span.contains(session.now) ? share(session.now) : nil, "has_forecast": !weather.isEmpty,
                "temperatures": degrees.min().map {
                    "\(units.temperature(celsius: $0)) – \(units.temperature(celsius: degrees.max() ?? $0))"
                },
                "wet": wet.compactMap { bar($0, times($0)) },
                "events": events.compactMap { bar($0, "\($1) \(times($0))") },
                "lanes": lanes.filter { $0["bars"] != [] },
            ])
        }
        let anyTime = allComing.filter { slots[$0.opp.name] == nil && $0.windows.contains(where: $0.isEndless) }.map {
            "\($0.opp.name): \($0.summary(in: zone))"
        }
        return JSONObject([
            "days": days, "any_time": anyTime, "credit": engine.forecastCredit,
            // The key would outlive a device's removal, so none gets it.
            "calendar": device == nil ? "/windows.ics?key=\(calendarKey)" : "/windows.ics",
        ])
    }

    func windowsAsCalendar() throws -> HTTPResponse {
        let engine = try session.foreseeingEngine()
        let text = ComingWindows.calendar(
            of: engine.trackers.compactMap { engine.comingWindows(of: $0) }, at: session.now,
            credit: engine.credit(for: engine.trackers.map(\.opp)))
        return HTTPResponse(text, type: "text/calendar; charset=utf-8")
    }
}
