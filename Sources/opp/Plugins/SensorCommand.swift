import Client
import Commands
import Daemon
import Linux
import Text

extension Subcommand {
    static let sensor = Subcommand(
        Usage(
            "opp sensor", operands: "NAME", summary: tr("Run a third-party sensor on the bus"), flags: [.otherBus],
            details: tr(
                """
                It runs the file NAME in the folder "sensors" beside the settings, or else sensor-NAME from
                the PATH. The lines that it prints are published, and it is started again if it fails.
                The unit opportunity-sensor@NAME.service and "opp up" both use this.
                """))
    ) { arguments in
        let session = Session(arguments)
        let name = arguments.operands[0]
        let own = "\(session.paths.sensors)/\(name)"
        guard let path = Programs.isExecutable(own) ? own : Programs.find("sensor-\(name)") else {
            throw arguments.wrong(tr("neither \(own) nor sensor-\(name) on the PATH is an executable file"))
        }
        try ScriptRunner(name: name, bus: session.bus) { .run(ScriptRunner.Launch(path: path)) }.run()
    }
}
