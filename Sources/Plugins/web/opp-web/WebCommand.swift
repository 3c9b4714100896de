import Bus
import Client
import Commands
import Daemon
import Linux
import Notation
import Settings
import Text
import WebAccess

extension Subcommand {
    static let web = Subcommand(
        Usage(
            "opp web", summary: tr("Open the app in your browser"),
            flags: [
                .init("--port N", tr("serve at this port of 127.0.0.1; 0 takes any free one")),
                .init("--page PATH", tr("start on this page, such as settings")),
                .init("--no-open", tr("only print the address")), .otherBus,
            ],
            details: tr(
                "Where the systemd units are installed it leaves the serving to them. Otherwise it runs until Ctrl-C."))
    ) { arguments in
        let address = try WebAddress(Paths())
        let wanted = try arguments.value("--port") { try UInt16(Literal.count($0, in: 0...65535)) }
        var port = address.runningPort.flatMap { (wanted ?? $0) == $0 ? $0 : nil }
        let socket = "opportunity-web.socket"
        if port == nil, wanted == nil, let units = SystemdUnits(for: Session(arguments)),
            units.succeeds("start", socket)
        {
            port = units.port(of: socket)
        }
        guard let port else {
            let program = try Programs.require("web", from: "opportunity-web")
            let flags = [
                arguments["--page"].map { "--page=\($0)" }, wanted.map { "--port=\($0)" },
                arguments.bus.map { "--bus=\($0)" },
                arguments.has("--no-open") ? nil : "--open",
            ]
            try Programs.replaceSelf(with: program, flags.compactMap { $0 })
        }
        try Console.print(address.url(port: port, page: arguments["--page"]))
        if !arguments.has("--no-open") { Programs.openInBrowser(address.url(port: port, page: arguments["--page"])) }
    }
}
