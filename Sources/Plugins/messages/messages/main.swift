import Daemon
import Messaging
import Settings

let program = BundledProgram(of: "messages", checking: [Setting.country, Setting.owner])
program.run("Sends and receives SMS through ModemManager, and MMS through mmsd-tng") {
    try MessageService(bus: $0).run()
}
