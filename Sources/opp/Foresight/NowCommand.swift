import Bus
import Client
import Commands
import Daemon
import Notation
import Opps
import Settings
import Text

extension Subcommand {
    static let now = Subcommand(
        Usage(
            "opp now", operands: "[LENGTH...]", summary: tr("Suggest what to do with this free stretch"),
            flags: EngineAtTime.flags + .usual,
            details: tr("LENGTH is how long you have. Without it, that is until your next event."),
            examples: ["opp now", "opp now 40min"])
    ) { arguments in
        let session = Session(arguments)
        let typed = arguments.phrase
        let given = try arguments.checking {
            typed.isEmpty ? nil : try Literal.minutesOrDuration(typed)
        }
        if !arguments.has("--log") { session.freshen(["calendar"]) }
        let engineAtTime = try EngineAtTime(arguments, withLocation: true) { $0.trackers.filter(\.isLive).map(\.opp) }
        let zone = engineAtTime.engine.settings.zone
        let now = engineAtTime.engine.now ?? session.now
        let stretch = FreeStretch(engineAtTime.engine, at: now, length: given)
        func time(_ instant: Instant) -> String { zone.time(instant, seenFrom: now) }
        let length = (stretch.span.to - stretch.span.from).roundedToMinutes.spoken
        var situation = stretch.calendarWords(at: now, in: zone)
        if stretch.next == nil, !stretch.knowsCalendar {
            situation.append(tr("Your calendar is not known for all of this time; see \"opp calendar\"."))
        }
        if given != nil { situation = [tr("You have \(length), until \(time(stretch.span.to)).")] }
        let opps = stretch.opps.map { opp, end in
            (opp.name.printable, FreeStretch.facts(of: opp, until: end, at: now, in: zone))
        }
        let activities = stretch.activities.prefix(12).map {
            ($0.name.printable, "\($0.remaining.pomodoros), \($0.list.title)")
        }
        let parts = [
            situation.joined(separator: " "),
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
