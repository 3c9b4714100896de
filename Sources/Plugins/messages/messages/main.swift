import Daemon
import Messaging
import Settings

let program = BundledProgram(of: "messages", checking: [Setting.country, Setting.owner, Setting.ownNumber])
program.run("Sends and receives SMS and MMS, through a modem or through KDE Connect") {
    try MessageService(bus: $0).run()
}
