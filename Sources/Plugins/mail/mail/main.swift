import Daemon
import MailClient
import Sensing
import Settings

let program = BundledProgram(of: "mail", checking: [Setting.mailAddress, Setting.incoming, Setting.outgoing])
program.run("Keeps the oldest message of the inbox ready, and publishes how many are waiting") {
    try SensorRunner.run(name: "mail", bus: $0, topics: Notice.topics, make: MailChecker.init)
}
