import Daemon
import Settings
import Syncing

BundledProgram(of: "account", checking: [Setting.accountServer]).run(
    "Syncs in the background, and publishes what friends share"
) { try Agent(bus: $0).run() }
