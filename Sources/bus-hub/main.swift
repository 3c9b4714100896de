import Bus
import Daemon
import EventLoop
import Linux
import Settings
import Systemd

let usage = Usage(
    "bus-hub",
    summary: "Serves the bus: every line written to its socket goes to those who subscribe to its topic",
    flags: [.init("--bus PATH", "the socket to serve (default: OPP_BUS, or where opp looks for it)")],
    examples: [
        "bus-hub --bus /tmp/bus.sock",
        #"echo '{"topic":"door","data":{"state":"open"}}' | socat - UNIX-CONNECT:/tmp/bus.sock"#,
    ])

Program.run(usage) { arguments in
    let loop = try EventLoop()
    try loop.stopOnTermination()
    let path = arguments.bus ?? Paths().socket
    let activated = Systemd.activationSocket()
    if activated == nil { try Files.makeFolder(path.parentPath) }
    let server = try Server(listener: activated ?? UnixSocket.listen(at: path), on: loop)
    defer { if activated == nil { Files.remove(path) } }
    Systemd.notifyReady("serving")
    let heapTrimmer = HeapTrimmer(on: loop)
    heapTrimmer.schedule()
    try withExtendedLifetime((server, heapTrimmer), loop.run)
}
