import Bus
import Daemon

let usage = Usage(
    "mail", summary: "Keeps the oldest message of the inbox ready, and publishes how many are waiting",
    flags: [.init("--bus PATH", "the bus's socket (default: OPP_BUS, or its usual place)"), .isSetUp])

Program.run(usage) { arguments in
    try BundledPlugin.mail.answerWhetherSetUp(arguments)
    try Postman(bus: arguments.bus ?? Paths().socket).run()
}
