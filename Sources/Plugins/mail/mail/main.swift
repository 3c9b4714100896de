import Daemon

BundledPlugin.mail.run("Keeps the oldest message of the inbox ready, and publishes how many are waiting") {
    try MailChecker(bus: $0).run()
}
