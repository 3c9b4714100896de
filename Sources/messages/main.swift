import Bus
import Daemon

let usage = Usage(
    "messages", summary: "Sends and receives SMS through ModemManager, and MMS through mmsd-tng",
    flags: [.init("--bus PATH", "the bus's socket (default: OPP_BUS, or its usual place)"), .isSetUp])

Program.run(usage) { arguments in
    try BundledPlugin.messages.answerWhetherSetUp(arguments)
    try Exchange(bus: arguments.bus ?? Paths().socket).run()
}
