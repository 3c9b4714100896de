import Daemon

BundledPlugin.account.run("Syncs in the background, and publishes what friends share") { try Agent(bus: $0).run() }
