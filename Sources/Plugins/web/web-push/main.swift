import Daemon
import WebAccess

BundledProgram(of: "web", checking: [PublicAddress.setting]).run(
    "Sends alerts to paired devices, by Web Push", as: "web-push"
) { bus in
    try Pusher(bus: bus).run()
}
