import Daemon

BundledPlugin.messages.run("Sends and receives SMS through ModemManager, and MMS through mmsd-tng") {
    try MessageService(bus: $0).run()
}
