import Bus
import Client
import Opps
import Pomodoro
import Store
import Text

/// The first screen, and what shows on all of them.
extension Routes {
    /// A longer list helps nobody to choose, and is slow to draw on a phone.
    private static let mostShown = 20
    private static let mostFitting = 3
    private typealias TrackersByName = [String: Tracker]

    func today() throws -> JSONObject {
        // The page is drawn again when a reading comes, so it does not wait for one.
        let engine = try session.foreseeingEngine(patience: .milliseconds(100))
        let alerts = try alertsOnShow(in: engine).suffix(Self.mostShown)
        // An alert's card stands for its Opp, unless it is a warning that has no Done.
        let asking = Set(
            alerts.filter { $0.alert.actions.contains(Answer.Action.accept.rawValue) }.compactMap(\.alert.opp))
        let entries = engine.todayEntries(days: 1).filter { $0.state == .done || !asking.contains($0.name) }
        let trackers = Dictionary(engine.trackers.map { ($0.opp.name, $0) }) { $0.isFinished ? $1 : $0 }
        func section(_ isIn: (TodayEntry) -> Bool) -> JSONObject {
            let all = entries.filter(isIn)
            let rows = all.prefix(Self.mostShown).map { row(for: $0, tracker: trackers[$0.name], in: engine) }
            return JSONObject(["rows": rows, "more": all.count - rows.count])
        }
        let timed = Set(entries.filter { $0.state == .timed && $0.span != nil }.prefix(Self.mostShown).map(\.name))
        let isElsewhere = { (entry: TodayEntry) in
            entry.kind == "habit" || entry.state == .planned || timed.contains(entry.name)
        }
        let zone = engine.settings.zone
        return try JSONObject([
            "date": zone.day(of: session.now), "date_text": zone.day(of: session.now).longWords,
            "time": zone.time(session.now),
            "alerts": alerts.map { card($0, in: engine) },
            "snooze_s": session.config().value(.snooze),
            "overdue": section { [.overdue, .owed].contains($0.state) },
            "timeline": timeline(
                in: engine, trackers, with: entries.filter { $0.state == .timed && timed.contains($0.name) }),
            "other": section { [.timed, .waiting, .anytime].contains($0.state) && !isElsewhere($0) },
            "done": section { $0.state == .done }, "habits": habits(in: engine),
            "fits": whatFits(in: engine, trackers, apartFrom: asking),
            "welcome": welcome(in: engine), "credit": engine.credit(for: engine.trackers.filter(\.isLive).map(\.opp)),
        ])
    }

    /// What calls for the user, whichever tab is open.
    func glance() throws -> JSONObject {
        let engine = try session.engine()
        let alerts = try alertsOnShow(in: engine)
        let topics = appPlugins.filter { !$0.tabs.isEmpty }.map(\.name)
        let retained = (try? session.connect().sync(topics: topics)) ?? []
        var unread: JSONObject = [:]
        for line in retained {
            guard let tab = appPlugins.first(where: { $0.name == line.topic })?.tabs.first else { continue }
            unread[tab] = line.data?["unread"]
        }
        let timer = engine.timerState
        return JSONObject([
            "alerts": alerts.map(\.alert.id), "latest": alerts.last?.alert.wording.title, "unread": unread,
            "timer": timer.data + JSONObject(["title": timer.title]), "unused_tabs": unusedTabs,
            "question": alerts.compactMap { question(in: $0.alert, engine.pomodoroState) }.last,
        ])
    }

    /// Nil unless the alert asks whether what a Pomodoro was spent on is finished.
    private func question(in alert: Alert, _ state: PomodoroState) -> JSONObject? {
        guard alert.kind == "pomodoro-done", let name = state.unfinishedName else { return nil }
        return JSONObject(["id": alert.id, "title": alert.wording.title, "body": alert.fullBody, "name": name])
    }

    /// Those of Opps and of the Pomodoro that wait for an answer, oldest first.
    private func alertsOnShow(in engine: Engine) throws -> [AlertRecord] {
        let ids = Set(engine.trackers.flatMap(\.alertsOnShow) + [engine.alarmOnShow].compactMap(\.self))
        guard !ids.isEmpty else { return [] }
        return try LedgerReader(at: session.paths.database).alerts(limit: 100).filter { ids.contains($0.alert.id) }
    }

    private func row(for entry: TodayEntry, tracker: Tracker?, in engine: Engine) -> JSONObject {
        let isActivity = entry.kind == "activity"
        return JSONObject([
            "name": entry.name, "is_activity": isActivity, "key": isActivity ? nil : tracker?.key,
            "is_thing": entry.kind != nil, "list": entry.list,
            "time": entry.timeWords, "from": entry.span?.from,
            "because": entry.because.joined(separator: " ").withoutTerminalAdvice,
            "never_asks": !isActivity && tracker?.opp.neverAsks == true,
        ])
    }

    /// The plan, the calendar and the reminders that have a time, in one order.
    private func timeline(in engine: Engine, _ trackers: TrackersByName, with timed: [TodayEntry]) throws
        -> [JSONObject]
    {
        let zone = engine.settings.zone
        let plan = try PlanTimeline(engine, days: 1, pomodoros: session.dayPlan(in: engine))
        var rows = plan.items.map { item in
            let row = JSONObject([
                "kind": item.kind, "name": item.title, "time": zone.time(item.span.from),
                "until": zone.time(item.span.to), "from": item.span.from,
                "key": trackers[item.title]?.key,
            ])
            return (start: item.span.from, row: row)
        }
        for entry in timed {
            guard let start = entry.span?.from else { continue }
            let row = JSONObject([
                "kind": "timed", "name": entry.name, "time": zone.time(max(start, session.now)),
                "is_thing": entry.kind != nil, "from": start, "key": trackers[entry.name]?.key,
            ])
            rows.append((start, row))
        }
        return rows.sorted { $0.start < $1.start }.prefix(2 * Self.mostShown).map(\.row)
    }

    private func habits(in engine: Engine) throws -> [JSONObject] {
        try engine.trackers.filter { $0.isLive && $0.opp.goal?.habit != nil }.prefix(Self.mostShown).compactMap {
            tracker in
            try session.habitRecord(of: tracker, in: engine).map { record in
                JSONObject([
                    "name": tracker.opp.name, "key": tracker.key, "is_open": engine.isOpen(tracker),
                    "never_asks": tracker.opp.neverAsks,
                ]) + record.progress
            }
        }
    }

    private func whatFits(in engine: Engine, _ trackers: TrackersByName, apartFrom asking: Set<String>) -> JSONObject {
        let zone = engine.settings.zone
        let stretch = FreeStretch(engine, at: session.now, most: Self.mostFitting + asking.count)
        let opps = stretch.opps.filter { !asking.contains($0.opp.name) }.prefix(Self.mostFitting).map { opp, end in
            JSONObject([
                "name": opp.name, "key": trackers[opp.name]?.key, "is_thing": opp.goal != nil,
                "never_asks": opp.neverAsks, "time": FreeStretch.facts(of: opp, until: end, at: session.now, in: zone),
            ])
        }
        let words = stretch.calendarWords(at: session.now, in: zone)
        return JSONObject(["text": words.joined(separator: " "), "rows": opps])
    }
}

extension HabitRecord {
    var progress: JSONObject {
        JSONObject([
            "done": timesDone, "count": habit.count, "words": habit.words(done: timesDone),
            "streak": streak == 0 ? nil : streakWords,
        ])
    }

    /// Each day up to today, from a Monday some months back.
    var calendar: [JSONObject] {
        (shownWeeks[0]...today).map { day in JSONObject(["day": day, "times": counts[day, default: 0]]) }
    }
}
