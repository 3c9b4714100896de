import Bus
import Daemon
import Settings
import Text
import Zones

/// JSON lines for programs, and plain text for a terminal.
final class StdoutChannel: Channel {
    private let zone = (try? Config(Paths()).zone()) ?? .utc

    func deliver(_ alert: Alert, at time: Instant, completion: (Result<String, Fault>) -> Void) {
        do {
            if Descriptor.standardOutput.isTerminal {
                try Console.write(alert.display(at: time, in: zone))
            } else {
                try Console.print(Line(at: Timestamp(time), topic: Topic.alert, data: alert.data))
            }
            completion(.success(""))
        } catch {
            completion(.failure(Fault("\(error)")))
        }
    }
}
