import Bus
import Client
import Daemon
import HTTPServer
import Linux
import Notation
import Settings
import Systemd
import WebAccess

let usage = Usage(
    "web", summary: "Serves the app to a browser on this machine, and prints its address",
    flags: [
        .init("--port N", "the port of 127.0.0.1 (default: \(WebAddress.usualPort), or any free one if that is taken)"),
        .init("--page PATH", "the page that the address leads to"),
        .init("--open", "open it in the browser"),
        .otherBus,
    ])

Program.run(usage) { arguments in
    let port = try arguments.value("--port") { try UInt16(Literal.count($0, in: 0...65535)) }
    let activated = Systemd.activationSocket().map(Listener.init)
    let listener =
        try activated ?? port.map(Listener.loopback) ?? (try? .loopback(port: WebAddress.usualPort))
        ?? .loopback(port: 0)
    let address = try WebAddress(Paths())
    let site = try Site(
        listener, token: address.token, bus: arguments.bus ?? Paths().socket, endsWhenIdle: activated != nil)
    let announcement = try address.announce(port: listener.port)
    Systemd.notifyReady("serving")
    // Under systemd, standard output is the journal, where the token does not belong.
    if activated == nil { try Console.print(address.url(port: listener.port, page: arguments["--page"])) }
    if arguments.has("--open") { Programs.openInBrowser(address.url(port: listener.port, page: arguments["--page"])) }
    try withExtendedLifetime(announcement, site.run)
}
