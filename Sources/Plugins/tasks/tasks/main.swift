import Daemon

BundledProgram(of: "tasks", checking: []).run("Keeps the Opps in step with the connected task lists") {
    try TaskAgent(bus: $0).run()
}
