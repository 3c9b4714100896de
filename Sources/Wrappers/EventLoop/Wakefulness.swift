import Bus
import CLinux
import Linux

/// Tells whether the machine has been off or asleep between two runs of a program.
package struct Wakefulness: Equatable, Payload {
    private var boot: String
    private var secondsAsleep: Int

    package static var now: Wakefulness {
        let asleep = Duration.lead(of: CLOCK_BOOTTIME)
        let boot = try? Files.text(at: "/proc/sys/kernel/random/boot_id", limit: 100).trimmed
        return Wakefulness(boot: boot ?? "", secondsAsleep: Int(asleep.components.seconds))
    }

    private init(boot: String, secondsAsleep: Int) {
        self.boot = boot
        self.secondsAsleep = secondsAsleep
    }

    package init(data: JSONObject) throws {
        try self.init(boot: data.required("boot"), secondsAsleep: data.required("asleep_s"))
    }

    package var data: JSONObject { JSONObject(["boot": boot, "asleep_s": secondsAsleep]) }

    package func isUnbroken(since earlier: Wakefulness) -> Bool {
        boot == earlier.boot && secondsAsleep <= earlier.secondsAsleep + 1
    }
}
