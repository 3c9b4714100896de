import Bus
import CLinux
import Linux

/// Tells whether the machine has been off or asleep between two runs of a program.
package struct Wakefulness: Equatable, Payload {
    private var boot: String
    private var secondsAsleep: Int
    /// How far the wall clock is ahead of the one that nobody can set.
    private var clockLead: Int?

    package static var now: Wakefulness {
        let asleep = Duration.lead(of: CLOCK_BOOTTIME)
        let boot = try? Files.text(at: "/proc/sys/kernel/random/boot_id", limit: 100).trimmed
        var now = Wakefulness(boot: boot ?? "", secondsAsleep: Int(asleep.components.seconds))
        now.clockLead = Int(Duration.lead(of: CLOCK_REALTIME).components.seconds)
        return now
    }

    private init(boot: String, secondsAsleep: Int) {
        self.boot = boot
        self.secondsAsleep = secondsAsleep
    }

    package init(data: JSONObject) throws {
        try self.init(boot: data.required("boot"), secondsAsleep: data.required("asleep_s"))
        clockLead = try data.optional("clock_lead_s")
    }

    package var data: JSONObject { JSONObject(["boot": boot, "asleep_s": secondsAsleep, "clock_lead_s": clockLead]) }

    /// The time that was not watched since `earlier`, when the program had got to `last`. Nil if the machine has stayed
    /// awake and its clock has not been set.
    package func gap(since earlier: Wakefulness?, last: Instant, now: Instant) -> Gap? {
        let whole = Gap(from: last, to: now)
        guard let earlier else { return last > now + .seconds(5) ? whole : nil }
        guard boot == earlier.boot, secondsAsleep <= earlier.secondsAsleep + 1 else { return whole }
        if let clockLead, let before = earlier.clockLead, abs(clockLead - before) > Span.minutes(10).seconds {
            return Gap(from: now - .seconds(clockLead - before), to: now)
        }
        return last > now + .seconds(5) ? whole : nil
    }
}
