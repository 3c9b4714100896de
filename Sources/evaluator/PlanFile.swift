import Linux
import Opps

/// Keeps the plan as a calendar file, and writes it only when a slot changes.
struct PlanFile {
    private let path: String
    private var isWanted = false
    private var written: [PlannedSlot]?
    private(set) var fault: String?

    init(path: String) { self.path = path }

    /// A file that is no longer kept up would mislead, so it goes.
    mutating func keep(_ isWanted: Bool) {
        if self.isWanted, !isWanted { Files.remove(path) }
        self.isWanted = isWanted
        written = nil
        fault = nil
    }

    mutating func follow(_ engine: Engine) {
        guard isWanted, case let slots = engine.slots, slots != written else { return }
        do {
            try Files.replace(path, with: engine.planCalendar)
            written = slots
            fault = nil
        } catch {
            fault = "\(error); the plan's calendar is out of date"
        }
    }
}
