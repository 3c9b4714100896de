import Daemon
import Sensing

BundledPlugin.mail.run("Keeps the oldest message of the inbox ready, and publishes how many are waiting") {
    try SensorRunner.run(name: "mail", bus: $0, topics: Notice.topics, make: MailChecker.init)
}
