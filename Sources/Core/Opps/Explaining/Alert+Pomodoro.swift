import Bus
import Pomodoro
import Text

extension Alert {
    init(_ alarm: PomodoroTimer.Alarm, due: Instant, at now: Instant, in world: World) {
        let open = world.pomodoroState.unfinishedName
        let kind: String
        let title: String
        let body: [String?]
        let reason: String
        let actions: [Answer.Action]
        switch alarm {
        case .done(let pomodoro, let next, let length):
            kind = "pomodoro-done"
            title = tr("Pomodoro done")
            actions = open == nil ? [.next] : [.done, .next]
            body = [
                open.map { tr("Is \"\($0)\" finished?") },
                next == .long
                    ? tr("Take a long break: \(length.spoken).") : tr("Take a short break: \(length.spoken)."),
            ]
            reason = tr("\(pomodoro.length.spoken) of work have passed.")
        case .slept(let pomodoro):
            kind = "pomodoro-slept"
            title = tr("Does this Pomodoro count?")
            actions = [.count, .dismiss]
            reason = tr(
                "The machine was asleep during the one that began at \(world.zone.time(pomodoro.start, seenFrom: now))."
            )
            body = [pomodoro.activity, reason]
        case .breakOver(_, let length):
            kind = "break-over"
            title = tr("Break over")
            actions = [.next]
            let meeting = world.meetings(in: Interval(from: now, to: now + world.settings.rhythm.work)).first
            body = [
                world.pomodoroState.nextName.map { tr("Ready for the next Pomodoro, on \"\($0)\"?") }
                    ?? tr("Ready for the next Pomodoro?"),
                meeting?.warning(at: now, in: world.settings),
            ]
            reason = tr("The break has lasted \(length.spoken).")
        }
        self.init(
            id: Self.id(of: "\n" + kind, at: due), kind: kind, title: title,
            body: body.compactMap { $0 }.joined(separator: "\n"),
            because: [reason], actions: actions.map(\.rawValue))
        if case .done(_, let next, _) = alarm { breakLength = next.rawValue }
        self.due = now - due >= Condition.momentLength ? due : nil
        hasSound = kind != "pomodoro-slept"
    }
}

extension Agenda.Event {
    /// The title in quotes, for a sentence.
    package var label: String { Self.label(forTitle: title) }

    static func label(forTitle title: String) -> String {
        title.isEmpty ? tr("an event") : "\"\(title.shortened(to: 120))\""
    }

    /// A warning that this event is in the way of a Pomodoro that starts at `now`.
    package func warning(at now: Instant, in settings: EngineSettings) -> String {
        start > now
            ? tr("Your calendar has \(label) at \(settings.zone.time(start)), before a Pomodoro would end.")
            : tr("Your calendar has \(label) until \(settings.zone.time(end, seenFrom: now)).")
    }
}
