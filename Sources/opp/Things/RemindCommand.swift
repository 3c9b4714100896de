import Bus
import Client
import Commands
import Daemon
import Opps
import Sentences
import Text

extension Subcommand {
    static let remind = Subcommand(
        Usage(
            "opp remind", operands: "SENTENCE...",
            summary: tr("Say in your own words what to be reminded of, and when"),
            flags: [
                .init("--dry-run", tr("only show how it is understood")),
                .init("--now TIME", tr("with --dry-run, read it as if this were the time (RFC 3339)")),
                .init("--yes", tr("of two readings, take the first without asking")),
            ] + .usual,
            details: tr("It reads English and Swedish. Words in double quotes are always part of the name."),
            examples: [
                "opp remind me to call mum tomorrow at 5", "opp remind pay rent on the last weekday of every month",
                #"opp remind "buy milk when I'm near a supermarket""#,
                "opp remind run 3 times a week when it is dry, 45 minutes",
            ])
    ) { arguments in
        let now = try arguments.value("--now") { try Instant(json: .string($0)) }
        guard now == nil || arguments.has("--dry-run") else { throw arguments.wrong(tr("--now goes with --dry-run")) }
        var dialogue = RemindDialogue(
            session: Session(arguments), typed: arguments.phrase, now: now)
        try arguments.checking { try dialogue.read() }
        if arguments.has("--dry-run") { return try dialogue.showReading() }
        try dialogue.add(takingFirstReading: arguments.has("--yes"))
    }
}
