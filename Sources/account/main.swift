import Bus
import Daemon

let usage = Usage(
    "account", summary: "Syncs in the background, and publishes what friends share",
    flags: [.init("--bus PATH", "the bus's socket (default: OPP_BUS, or its usual place)"), .isSetUp])

Program.run(usage) { arguments in
    try BundledPlugin.account.answerWhetherSetUp(arguments)
    try Agent(bus: arguments.bus ?? Paths().socket).run()
}
