import Bus
import Client
import Commands
import Daemon
import EventLoop
import Opps
import Pomodoro
import Text

extension Subcommand {
    static let pomodoroStart = Subcommand(
        Usage(
            "opp pomodoro start", operands: "[ACTIVITY]", summary: tr("Start a Pomodoro"), flags: .usual,
            details: tr("Without ACTIVITY it is for the top one in To Do. A new name is added to To Do.")
                + " " + tr("The name of an Opp that is a thing to do starts one on that."),
            examples: [#"opp pomodoro start "Write the report""#])
    ) { arguments in
        let session = Session(arguments)
        let warning = try session.startPomodoro(arguments.operand(0))
        let engine = try session.engine()
        let state = TimerState(engine.pomodoroState)
        let end = engine.settings.zone.time(state.span?.to ?? session.now)
        try session.report(
            tr("Focus on \"\(state.activity ?? "")\" until \(end)."),
            StatusLine(state, at: session.now).data + JSONObject(["warning": warning]))
        if let warning { Console.complain(warning) }
        if !session.isEvaluatorRunning { Console.complain(tr("No alarm will ring. \(Session.howToStart)")) }
    }

    static let pomodoroAbort = Subcommand(
        Usage("opp pomodoro abort", summary: tr("Give up the Pomodoro, or end the break"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let wasFocusing = try session.engine().pomodoroState.timer.isFocusing
        try session.send(.pomodoroState(.abort))
        try session.reportTimer { _ in
            wasFocusing ? tr("Aborted. This Pomodoro does not count.") : tr("The break is over.")
        }
    }

    static let pomodoroInterrupt = Subcommand(
        Usage(
            "opp pomodoro interrupt", operands: "internal|external", summary: tr("Note an interruption"),
            flags: [
                .init("--add NAME", tr("also write down an activity, to deal with later")),
                .init("--list LIST", tr("where that goes: unplanned (the default) or inventory")),
            ] + .usual, details: tr("An internal one comes from you, and an external one from someone else."),
            examples: [#"opp pomodoro interrupt external --add "Call back""#])
    ) { arguments in
        let session = Session(arguments)
        let kind: Interruption.Kind = try arguments.checking { try .init(typed: arguments.operands[0]) }
        let list = try arguments.value("--list", Activity.List.init(typed:)) ?? .unplanned
        guard list != .todo else {
            throw arguments.wrong(tr("an interruption goes to unplanned or inventory, never to todo"))
        }
        try session.send(.pomodoroState(.interrupt(kind, adding: arguments["--add"], to: list)))
        let added = try arguments["--add"].map(session.engine().pomodoroState.lists.activity(named:))
        try session.reportTimer {
            [$0.interruptions.summary + ".", added.map { tr("\"\($0.name)\" is in \($0.list.title).") }]
                .compactMap { $0 }.joined(separator: " ")
        }
    }

    static let pomodoroCount = Subcommand(
        Usage("opp pomodoro count", summary: tr("Count the Pomodoro that the machine slept through"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        try session.send(.pomodoroState(.count))
        try session.reportTimer { _ in tr("It is counted.") }
    }

    static let pomodoroStatus = Subcommand(
        Usage(
            "opp pomodoro status", summary: tr("Show the timer, also for a status bar"),
            flags: [
                .init("--format TEXT", tr("print TEXT with its placeholders filled in; or a bar's name")),
                .init("--bar NAME", tr("in the form that \(StatusLine.Bar.choices) reads")),
                .init("--follow", tr("print again whenever the line changes")),
            ] + .usual,
            details: tr("Placeholders: \(StatusLine.placeholders.map { "{\($0)}" }.joined(separator: " "))"),
            examples: [
                "opp pomodoro status --follow --bar waybar", "opp pomodoro status --format '{minutes} {activity}'",
            ])
    ) { arguments in
        let session = Session(arguments)
        let named = arguments["--format"].flatMap(StatusLine.Bar.init(rawValue:))
        let bar = try arguments.value("--bar", StatusLine.Bar.init(typed:)) ?? named
        let format = try named == nil ? arguments.value("--format", StatusLine.checked(format:)) : nil
        var last: String?
        func print(_ state: TimerState) throws {
            let line = StatusLine(state, at: Timestamp.now.instant)
            let text = session.wantsJSON && bar == nil ? "\(line.data.json)" : line.text(format: format, for: bar)
            if text != last { try Console.write(text + "\n") }
            last = text
        }
        guard arguments.has("--follow") else {
            let pomodoroState = try session.engine().pomodoroState
            try print(TimerState(pomodoroState))
            guard pomodoroState.slept != nil, format == nil, bar == nil, !session.wantsJSON else { return }
            return try Console.print(tr("The machine slept through the last one. \"opp pomodoro count\" counts it."))
        }
        let loop = try EventLoop()
        try loop.stopOnTermination()
        try withExtendedLifetime(TimerFeed(session, on: loop, print), loop.run)
    }

    static let pomodoroWatch = Subcommand(
        Usage(
            "opp pomodoro watch", summary: tr("Fill the terminal with the timer, and work it by single keys"),
            flags: [.otherBus])
    ) { arguments in
        guard Descriptor.standardInput.isTerminal, Descriptor.standardOutput.isTerminal else {
            throw arguments.wrong(tr("it needs a terminal; for a pipe, use \"opp pomodoro status --follow\""))
        }
        try TimerScreen(Session(arguments)).run()
    }
}

extension Session {
    /// Returns a warning if a meeting is in the way, or if the name looks like a part of another.
    func startPomodoro(_ name: String?) throws -> String? {
        freshen(["calendar"], patience: .seconds(1))
        let engine = try engine()
        let now = Timestamp.now.instant
        guard let name = try name?.checkedAsName() ?? engine.pomodoroState.lists[.todo].first?.name else {
            throw Fault(tr("To Do is empty; name an activity, as in: opp pomodoro start NAME"))
        }
        let isActivity = engine.pomodoroState.lists.open.contains { $0.name.folded == name.folded }
        let opp = engine.trackers.first { !$0.isFinished && $0.opp.goal != nil && $0.opp.name.folded == name.folded }?
            .opp
        if let opp, !isActivity {
            try send(.pomodoroState(.startOnOpp(name: opp.name)))
        } else {
            try send(.pomodoroState(.start(activity: name)))
        }
        var doubt: String?
        if !isActivity, let meant = try? engine.thing(matching: name), !meant.isFinished,
            meant.name.folded != name.folded
        {
            doubt = tr("\"\(name)\" is added as a new activity. For \"\(meant.name)\", give its whole name.")
        }
        let meeting = engine.meetings(in: Interval(from: now, to: now + engine.settings.rhythm.work)).first
        return meeting?.warning(at: now, in: engine.settings) ?? doubt
    }

    fileprivate func reportTimer(_ text: (TimerState) -> String) throws {
        let state = try TimerState(engine().pomodoroState)
        try report(text(state), StatusLine(state, at: now).data)
    }
}
