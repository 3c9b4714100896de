import Bus
import Daemon
import EventLoop
import Settings

let usage = Usage(
    "bridge-mqtt", summary: "Joins this bus to others, to a phone and to Home Assistant, through an MQTT broker",
    flags: [
        .otherBus,
        .init("--broker URL", "mqtt://HOST:PORT or mqtts://HOST:PORT"),
        .init("--send TOPICS", "topic filters that go to the broker, with commas"),
        .init("--receive TOPICS", "those that come from it"),
        .init("--prefix TOPIC", "what they start with there (default: opportunity/USER)"),
        .init("--machine NAME", "this machine's name in the others' \"opp status\""),
        .init("--owntracks USER/DEVICE", "take the location from this phone"), .isSetUp, .checkSetting,
    ],
    details: """
        Each flag stands in for the setting mqtt.NAME. The password is only a setting: mqtt.password.
        TOPICS may include the groups @readings, @demand, @alerts and @answers.
        """,
    examples: ["bridge-mqtt --broker mqtts://broker.example --send @readings --receive @demand"])

Program.run(usage) { arguments in
    try BundledProgram(of: "mqtt", checking: checkedSettings).answerQuestions(in: arguments)
    let bus = arguments.bus ?? Paths().socket
    // A mistake in a flag cannot be mended while it runs, as one in the settings can.
    try Plan.check(arguments)
    let service = try Service(name: "mqtt", bus: bus, topics: ["#"])
    let workers = try Workers(count: 2, on: service.loop)
    var bridge: Bridge?
    func configure() {
        do {
            let plan = try Plan(Config(service.paths), arguments, bus: bus)
            if let bridge, bridge.plan == plan {
                // A setting that was wrong may have been put back.
                return bridge.report()
            }
            let isChange = bridge != nil || service.hasReported
            bridge?.close()
            bridge = plan.map { Bridge($0, service: service, workers: workers) }
            if plan == nil { service.report(Status(.idle, "not set up: it needs the setting mqtt.broker")) }
            // The new bridge needs the retained lines.
            if isChange { try (service.link as? BusLink)?.reconnect() }
        } catch {
            service.report(Status(.failing, "\(error)"))
        }
    }
    try service.watchConfig(configure)
    configure()
    defer { bridge?.close() }
    try service.run { bridge?.handle($0) }
}
