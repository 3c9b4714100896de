import Bus
import Client
import Commands
import Daemon
import EventLoop
import Opps
import Pomodoro
import Text

extension Subcommand {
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
            let state = try session.engine().timerState
            try print(state)
            guard state.sleptSince != nil, format == nil, bar == nil, !session.wantsJSON else { return }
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
