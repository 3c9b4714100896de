import Bus
import Client
import Commands
import Daemon
import Notation
import Opps
import Store
import Text

extension Subcommand {
    static let alerts = Subcommand(
        Usage(
            "opp alerts", summary: tr("List the latest alerts"),
            flags: [.init("--limit N", tr("how many (default: 20)")), .init("--all", tr("all that are kept"))] + .usual)
    ) { arguments in
        let session = Session(arguments)
        let limit = try arguments.value("--limit") { text in
            guard let count = Int(text), count > 0 else { throw text.json.isNot(tr("a count")) }
            return count
        }
        let zone = try session.engine().settings.zone
        let records = try LedgerReader(at: session.paths.database).alerts(
            limit: arguments.has("--all") ? .max : limit ?? 20)
        var table = Table(tr("WHEN"), tr("ALERT"), tr("ANSWER"), tr("WHY"))
        for record in records {
            table.add(
                [
                    .init(zone.dateAndTime(record.at)), .init(record.alert.wording.title),
                    .init(record.answer?.pastTense ?? "-"),
                    .init(record.alert.wording.body.lines.joined(separator: " · ")),
                ],
                JSONObject(["at": record.at]) + record.alert.data
                    + JSONObject(["answer": record.answer, "answered_at": record.answeredAt]))
        }
        try table.print(in: session, ifEmpty: tr("No alerts yet."))
        guard !session.wantsJSON else { return }
        for credit in Set(records.compactMap(\.alert.credit)).sorted() { try Console.write(Style.dim(credit) + "\n") }
    }

    static func answer(_ action: Answer.Action) -> Subcommand {
        let summary =
            switch action {
            case .accept: tr("Answer an alert with yes")
            case .snooze: tr("Have an alert come again later")
            case .nextTime: tr("Let this window go, and be told of the next")
            default: tr("Close an alert without doing it")
            }
        let isSnooze = action == .snooze
        let usage = Usage(
            "opp \(action.rawValue)", operands: isSnooze ? "[NAME] [DURATION...]" : "[NAME]", summary: summary,
            flags: (isSnooze ? [.init("--for DURATION", tr("how long (default: the setting snooze)"))] : []) + .usual,
            details: tr("NAME is an Opp's name or an alert's id. Without it, the latest open alert is meant.")
                + (isSnooze ? " " + tr("DURATION may also be a time, such as 9am, tomorrow or next week.") : ""),
            examples: ["opp \(action.rawValue) \"Go for a run\"\(isSnooze ? " 30min" : "")"])
        return Subcommand(usage) { arguments in
            let session = Session(arguments)
            let engine = try session.engine()
            let (name, wanted) =
                try isSnooze ? nameAndEnd(of: arguments, in: engine, at: session.now) : (arguments.operand(0), nil)
            let length = wanted.map { $0 - session.now }
            // With no alert open, these two mean what the commands that need none do.
            if let name, let tracker = try? engine.tracker(named: name), tracker.openAlert == nil {
                let more = JSONObject(["opp": tracker.opp.name, "action": action])
                if action == .accept { return try session.markDone(tracker.opp.name, on: nil, adding: more) }
                if let wanted { return try session.postpone(tracker, until: wanted) }
            }
            let isAnyOppAsking = engine.trackers.contains { $0.openAlert != nil }
            let alarms = engine.pomodoroState.openAlarms
            if let id = name ?? (isAnyOppAsking ? nil : alarms.last), alarms.contains(id) {
                return try session.answerAlarm(id, with: action)
            }
            let (target, id, names) = try openAlert(name, in: engine)
            let snooze = try length ?? (isSnooze ? session.config().value(.snooze) : .zero)
            try session.send(.answer(Answer(target: target, action: action, snooze: snooze)))
            let end =
                isSnooze ? tr(" until \(engine.settings.zone.time(session.now + snooze, seenFrom: session.now))") : ""
            try session.report(
                names.count == 1
                    ? tr("\(names[0].quoted) is \(action.pastTense)\(end).")
                    : tr("\(names.map(\.quoted).listed(tr("and"))): each is \(action.pastTense)\(end)."),
                JSONObject(["alert": id, "opp": names.first, "action": action]))
        }
    }

    /// The name may be left out before a time, as in `opp snooze tomorrow`.
    private static func nameAndEnd(of arguments: Arguments, in engine: Engine, at now: Instant) throws -> (
        String?, Instant?
    ) {
        func time(_ text: String) throws -> Instant { try FutureTime.read(text, at: now, with: engine.settings) }
        let words = arguments.operands
        if let end = try arguments.value("--for", time) { return (words.first, end) }
        guard let name = words.first else { return (nil, nil) }
        if (try? engine.tracker(named: name)) == nil, let end = try? time(words.joined(separator: " ")) {
            return (nil, end)
        }
        return try (
            name, arguments.checking { try words.count > 1 ? time(words.dropFirst().joined(separator: " ")) : nil }
        )
    }

    /// A summary is one alert for several Opps. Naming one of them answers for it alone.
    private static func openAlert(_ name: String?, in engine: Engine) throws -> (
        Answer.Target, id: String, opps: [String]
    ) {
        func owners(of id: String) -> [String] {
            engine.trackers.filter { $0.canAnswer(id) }.map(\.opp.name)
        }
        if let name, !owners(of: name).isEmpty { return (.alert(id: name), name, owners(of: name)) }
        let candidates = try name.map { [try engine.tracker(named: $0)] } ?? engine.trackers
        let latest = candidates.filter { $0.openAlert != nil }.reversed().max {
            ($0.lastAlert ?? .never) < ($1.lastAlert ?? .never)
        }
        guard let latest, let id = latest.openAlert else {
            throw Fault(name.map { tr("\"\($0)\" has no open alert") } ?? tr("no alert is open"))
        }
        let isShared = name != nil && owners(of: id).count > 1
        return isShared ? (.opp(name: latest.opp.name), id, [latest.opp.name]) : (.alert(id: id), id, owners(of: id))
    }
}

extension Session {
    /// To accept one of the Pomodoro's alarms is to say yes to its question.
    fileprivate func answerAlarm(_ id: String, with action: Answer.Action) throws {
        let alarm = try LedgerReader(at: paths.database).alerts(limit: 1000).last { $0.alert.id == id }?.alert
        let yes = action == .accept ? alarm?.buttons.first : nil
        try send(.answer(Answer(target: .alert(id: id), action: yes?.action ?? action)))
        let title = alarm?.wording.title ?? id
        try report(
            yes.map { "\(title): \($0.label)." } ?? "\(title): \(action.pastTense).",
            JSONObject(["alert": id, "action": yes?.action ?? action]))
    }
}
