import Bus
import Client
import Linux
import Opps
import Settings
import Text

/// Brings the Opps and the tasks of one source in step.
package enum TaskSync {
    /// What to do with removals that are many, or that come of an empty list.
    package enum Removals {
        case hold, carryOut
        /// The side that lacks each task gets it again.
        case takeBack
    }

    package struct Outcome: Sendable {
        package var lists: [String] = []
        package var sent: Set<String> = []
        package var received: Set<String> = []
        /// The names of the tasks that both sides had changed in one field.
        package var conflicts: [String] = []
        /// The names of the tasks whose removal waits for the user's word.
        package var held: [String] = []
        /// What could not be synced.
        package var problems: [String] = []
        /// What has arrived only in part.
        package var notes: [String] = []

        package var data: JSONObject {
            JSONObject([
                "lists": lists, "sent": sent.count, "received": received.count, "conflicts": conflicts, "held": held,
                "problems": problems + notes,
            ])
        }

        package var heldWords: String? {
            guard !held.isEmpty else { return nil }
            let names = held.prefix(5).joined(separator: ", ") + (held.count > 5 ? "…" : "")
            return tr(
                one: "\(held.count) task is gone on one side, and would be removed on the other: \(names)",
                many: "\(held.count) tasks are gone on one side, and would be removed on the other: \(names)",
                for: held.count)
        }
    }

    /// Each round after the first follows a change that came in the middle of the one before.
    private static let mostRounds = 4

    package static func run(_ source: TaskSource, removals: Removals = .hold, bus: String) throws -> Outcome {
        let session = Session(bus: bus)
        let file = source.linkFile(in: session.paths)
        try Files.makeFolder(file.path.parentPath)
        let lock = try FileLock.hold(
            at: file.path.parentPath + "/lock", patience: .seconds(120),
            busy: tr("another sync of tasks is still under way"))
        defer { withExtendedLifetime(lock) {} }
        let store = try source.makeStore(session.config())
        var earlier = Outcome()
        for _ in 0..<mostRounds {
            let links = try file.load()
            var round = try SyncRound(with: store, links: links, removals: removals, in: Session(bus: bus))
            var isWhole = true
            do { try round.run() } catch let fault as Fault where fault.isChangedMeanwhile { isWhole = false }
            if isWhole, round.links != links { try file.save(round.links) }
            var outcome = round.outcome
            outcome.sent.formUnion(earlier.sent)
            outcome.received.formUnion(earlier.received)
            outcome.conflicts += earlier.conflicts
            outcome.notes += earlier.notes
            if isWhole, !round.hasClashed { return outcome }
            earlier = outcome
        }
        earlier.problems.append(tr("some tasks keep changing, and are left for the next sync"))
        return earlier
    }
}

extension Fault {
    fileprivate var isChangedMeanwhile: Bool {
        if case .refusal(let code, _) = cause { code == OppRefusal.changedMeanwhile.rawValue } else { false }
    }
}
