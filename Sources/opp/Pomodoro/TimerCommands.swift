import Bus
import Client
import Commands
import Daemon
import Notation
import Opps
import Pomodoro
import Text

extension Subcommand {
    static let lengthFlag = Usage.Flag("--length DURATION", tr("how long it is (default: the setting pomodoro.length)"))

    static let pomodoroStart = Subcommand(
        Usage(
            "opp pomodoro start", operands: "[ACTIVITY]", summary: tr("Start a Pomodoro"),
            flags: [lengthFlag, .yes] + .usual,
            details: tr("Without ACTIVITY it is for the top one in To Do. A new name is added to To Do.")
                + " " + tr("A number means that one in To Do.")
                + " " + tr("The name of an Opp that is a thing to do starts one on that."),
            examples: [#"opp pomodoro start "Write the report""#, "opp pomodoro start 2 --length 50min"])
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        let length = try arguments.pomodoroLength()
        guard engine.pomodoroState.timer.running == nil else { throw PomodoroRefusal.alreadyRunning.fault() }
        guard let name = arguments.operand(0) ?? engine.pomodoroState.lists[.todo].first?.name else {
            throw Session.nothingToStart
        }
        let focus = try engine.focus(named: name).confirmed(arguments)
        var notes = [focus.news]
        if arguments.operands.isEmpty, let inHand = engine.focusInHand, inHand != focus.name {
            notes.append(tr("That is the top of To Do. You had \"\(inHand)\" in hand."))
        }
        try session.reportStart([session.startPomodoro(on: focus, length: length)] + notes)
    }

    static let pomodoroToggle = Subcommand(
        Usage(
            "opp pomodoro toggle", summary: tr("Start the next Pomodoro, or stop the one that runs"), flags: .usual,
            details: tr(
                "It is for a key or a click. It gives up a running Pomodoro, or with the setting pomodoro.pause, pauses and resumes it."
            ))
    ) { arguments in
        let session = Session(arguments)
        let engine = try session.engine()
        switch engine.timerState.phase {
        case .idle, .resting, .overdue: try session.reportStart([session.startNextPomodoro()])
        case .focusing: try engine.settings.rhythm.allowsPause ? session.pausePomodoro() : session.abortPomodoro()
        case .paused: try session.resumePomodoro()
        }
    }

    static let pomodoroPause = Subcommand(
        Usage(
            "opp pomodoro pause", summary: tr("Pause the Pomodoro"), flags: .usual,
            details: tr("The technique has no pause, so this needs the setting pomodoro.pause."))
    ) { try Session($0).pausePomodoro() }

    static let pomodoroResume = Subcommand(
        Usage("opp pomodoro resume", summary: tr("Go on with a paused Pomodoro"), flags: .usual)
    ) { try Session($0).resumePomodoro() }

    static let pomodoroAbort = Subcommand(
        Usage("opp pomodoro abort", summary: tr("Give up the Pomodoro, or end the break"), flags: .usual)
    ) { try Session($0).abortPomodoro() }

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
        Usage(
            "opp pomodoro count", summary: tr("Count the Pomodoro that the machine slept through"),
            flags: [.init("--no", tr("say that it does not count"))] + .usual)
    ) { arguments in
        let session = Session(arguments)
        try session.send(.pomodoroState(.count(!arguments.has("--no"))))
        try session.reportTimer { state in
            guard !arguments.has("--no") else { return tr("It does not count.") }
            return [tr("It is counted."), state.breakAdvice].compactMap(\.self).joined(separator: " ")
        }
    }
}

extension Arguments {
    func pomodoroLength() throws -> Span? {
        try value("--length") { text in
            let length = try Literal.minutesOrDuration(text)
            guard length > .zero, length <= PomodoroCommand.longest else {
                throw text.json.isNot(tr("a length of up to \(PomodoroCommand.longest.spoken)"))
            }
            return length
        }
    }
}

extension Focus {
    /// On a terminal the user is asked before an activity is made, and may take the nearest one in its place.
    func confirmed(_ arguments: Arguments) throws -> Focus {
        guard case .new(let name, let nearest) = self, Descriptor.standardInput.isTerminal, !arguments.has("--yes"),
            !arguments.has("--json")
        else { return self }
        Console.complain(tr("No activity is called \"\(name)\"."))
        let choices = [nearest.map { tr("Take \"\($0)\"") }, tr("Add it"), tr("Cancel")].compactMap(\.self)
        switch try choices.count - Prompt.choice(among: choices) {
        case 1: throw Exit(.failed)
        case 2: return self
        default: return try Session(arguments).engine().focus(named: nearest ?? name)
        }
    }
}

extension Session {
    fileprivate func reportStart(_ notes: [String?]) throws {
        let engine = try engine()
        let state = engine.timerState
        let end = engine.settings.zone.time(state.span?.to ?? now)
        let warnings = notes.compactMap(\.self)
        try report(
            tr("Focus on \"\(state.activity ?? "")\" until \(end)."),
            StatusLine(state, at: now).data
                + JSONObject(["warning": warnings.isEmpty ? nil : warnings.joined(separator: " ")]))
        for warning in warnings { Console.complain(warning) }
        if !isEvaluatorRunning { Console.complain(tr("No alarm will ring. \(Session.howToStart)")) }
    }

    fileprivate func abortPomodoro() throws {
        let wasWorking = try engine().timerState.isWork
        try send(.pomodoroState(.abort))
        try reportTimer { _ in wasWorking ? tr("Aborted. This Pomodoro does not count.") : tr("The break is over.") }
    }

    fileprivate func pausePomodoro() throws {
        try send(.pomodoroState(.pause))
        try reportTimer { tr("Paused, with \($0.clock(at: now)) left.") }
    }

    fileprivate func resumePomodoro() throws {
        try send(.pomodoroState(.resume))
        try reportStart([])
    }

    fileprivate func reportTimer(_ text: (TimerState) -> String) throws {
        let state = try engine().timerState
        try report(text(state), StatusLine(state, at: now).data)
    }
}
