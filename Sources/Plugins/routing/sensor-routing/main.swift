import Bus
import Daemon
import Sensing

let usage = Usage(
    "sensor-routing", summary: "Publishes how long the trips to your next events take, as routing",
    flags: [.bus, .isSetUp, .checkSetting],
    details:
        "It asks the server in the setting routing.valhalla or routing.osrm, and only while an Opp has \"time to leave\"."
)

Program.run(usage) { arguments in
    try BundledProgram(of: "routing", checking: []).answerQuestions(in: arguments)
    try SensorRunner.run(
        name: "routing", bus: arguments.bus, topics: [Topic.location, Topic.routing], make: RoutingSensor.init)
}
