import Bus
import Daemon
import Settings

let usage = Usage(
    "notifier",
    summary: "Delivers alerts to the desktop, a phone, the journal or a program, each of them once",
    flags: [
        .bus,
        .init(
            "--to CHANNELS",
            "any of journal, desktop, stdout, ntfy, command and the plugins' own, with commas (default: the setting notifier.to)"
        ),
    ],
    details: """
        Off the bus it reads alerts from standard input, and also prints them unless --to is given.
        Standard output gets JSON lines, or plain text if it is a terminal.
        """,
    examples: ["evaluator --opps my.opps < day.jsonl | notifier --to desktop"])

Program.run(usage) { arguments in
    try Notifier(bus: arguments.bus, channels: arguments.value("--to", Setting.channels.read)).run()
}
