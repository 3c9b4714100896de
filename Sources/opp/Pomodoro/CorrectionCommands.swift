import Bus
import Client
import Commands
import Daemon
import Opps
import Pomodoro
import Text

extension Subcommand {
    private static var aboutIDs: String { tr("\"opp stats pomodoros\" shows each one's ID.") }

    static let pomodoroLog = Subcommand(
        Usage(
            "opp pomodoro log", operands: "ACTIVITY", summary: tr("Add a Pomodoro that was not timed"),
            flags: [.init("--at TIME", tr("when it began, such as 14:30, yesterday 9am or 2h ago")), lengthFlag, .yes]
                + .usual,
            examples: [#"opp pomodoro log "Write the report" --at 09:00"#])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let zone = engine.settings.zone
        let start = try arguments.value("--at") {
            try PastTime.read($0, at: session.now, in: zone, assumingToday: true)
        }
        guard let start else { throw arguments.wrong(tr("say when it began, with --at")) }
        let length = try arguments.pomodoroLength()
        let focus = try engine.focus(named: arguments.operands[0], isPast: true).confirmed(arguments)
        try session.correct(session.logging(focus, at: start, length: length), noting: focus.news) { name, times in
            tr("Added a Pomodoro on \"\(name)\", \(times).")
        }
    }

    static let pomodoroVoid = Subcommand(
        Usage(
            "opp pomodoro void", operands: "[ID]", summary: tr("Say that a Pomodoro does not count"), flags: .usual,
            details: tr("Without ID, the last one that was finished is meant.") + " " + aboutIDs)
    ) { arguments in
        let session = Session(arguments)
        try session.correct(session.voiding(session.pomodoro(id: arguments.operand(0)))) { name, times in
            tr("The Pomodoro on \"\(name)\", \(times), no longer counts.")
        }
    }

    static let pomodoroMove = Subcommand(
        Usage(
            "opp pomodoro move", operands: "ID ACTIVITY", summary: tr("File a Pomodoro under another activity"),
            flags: [.yes] + .usual, details: aboutIDs)
    ) { arguments in
        let session = Session(arguments)
        let pomodoro = try session.pomodoro(id: arguments.operands[0])
        let focus = try session.engine().focus(named: arguments.operands[1], isPast: true).confirmed(arguments)
        try session.correct(session.moving(pomodoro, to: focus), noting: focus.news) { name, times in
            tr("The Pomodoro of \(times) is now on \"\(name)\".")
        }
    }

    static let activityMerge = Subcommand(
        Usage(
            "opp activity merge", operands: "FROM INTO", summary: tr("Join two activities"), flags: .usual,
            details: tr("FROM goes, and INTO gets its Pomodoros."),
            examples: [#"opp activity merge "Wirte the report" "Write the report""#])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let both = try arguments.operands.map(engine.activity(matching:))
        let names = both.map(\.name)
        try session.send(.pomodoroState(.merge(name: names[0], into: names[1])))
        if let thing = try session.engine().thing(of: both[0]), !thing.isFinished, thing.opp.name == names[0] {
            Console.complain(
                tr(
                    "\"\(names[0])\" stays as a thing to do, so that its own deadline or repeat is not lost. \"opp rm\" removes it."
                ))
        }
        try session.report(activityNamed: names[1]) {
            tr("\"\(names[0])\" is now part of \"\($0.name)\": \($0.progress).")
        }
    }
}

extension Session {
    /// `words` gets the name of its activity, and its times.
    fileprivate func correct(_ correction: Correction, noting news: String? = nil, words: (String, String) -> String)
        throws
    {
        try send(.pomodoroState(.correct(correction)))
        let row = try resolved(pomodoro(id: correction.after.id))
        let zone = try engine().settings.zone
        try report(words(row.activity ?? "", "\(zone.time(row.start, seenFrom: now))–\(zone.time(row.end))"), row.data)
        if let news { Console.complain(news) }
    }
}
