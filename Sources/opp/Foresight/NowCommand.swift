import Bus
import Client
import Commands
import Daemon
import Opps
import Text

extension Subcommand {
    static let now = Subcommand(
        Usage("opp now", summary: tr("Suggest what to do with this free stretch"), flags: EngineAtTime.flags + .usual)
    ) { arguments in
        let session = Session(arguments)
        if !arguments.has("--log") { session.freshen(["calendar"]) }
        let engineAtTime = try EngineAtTime(arguments, withLocation: true) { $0.trackers.filter(\.isLive).map(\.opp) }
        let zone = engineAtTime.engine.settings.zone
        let now = engineAtTime.engine.now ?? session.now
        let stretch = FreeStretch(engineAtTime.engine, at: now)
        func time(_ instant: Instant) -> String { zone.time(instant, seenFrom: now) }
        let length = (stretch.span.to - stretch.span.from).roundedToMinutes.spoken
        let situation = [
            stretch.current.map { tr("Your calendar has \($0.label) until \(time($0.end)).") },
            stretch.next.map { tr("You have \(length) before \($0.label) at \(time($0.start)).") }
                ?? (stretch.knowsCalendar
                    ? tr("You are free for the rest of the day.")
                    : tr("Your calendar is not known for all of this time; see \"opp calendar\".")),
        ]
        let opps = stretch.opps.map { ($0.name.printable, $1.map { tr("until \(time($0))") } ?? "") }
        let activities = stretch.activities.prefix(12).map {
            ($0.name.printable, "\($0.remaining.pomodoros), \($0.list.title)")
        }
        let parts = [
            situation.compactMap { $0 }.joined(separator: " "),
            opps.isEmpty
                ? tr("No Opp is open. \"opp next\" shows when one will be.")
                : tr("Open now:") + "\n" + Usage.columns(opps),
            activities.isEmpty
                ? tr("No activity fits.") : tr("Activities that fit:") + "\n" + Usage.columns(Array(activities)),
        ]
        try session.report(parts.joined(separator: "\n\n"), stretch.data)
        try engineAtTime.finish()
    }
}
