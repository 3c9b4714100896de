import Bus
import Client
import ICalendar
import Opps
import Store
import Text

/// What importing another program's file would do.
package struct TaskImport {
    package struct Entry {
        package enum Outcome: String {
            case new
            /// It has been imported before, and is left as it is here.
            case known
            /// It is left out.
            case done
        }

        package let opp: Opp
        package let outcome: Outcome
        package let omissions: [String]
        fileprivate let task: ForeignTask

        package var data: JSONObject {
            let due: JSON? =
                switch task.due {
                case .day(let day): day.json
                case .exact(let time): time.json
                case nil: opp.goal?.deadline?.day.json
                }
            return JSONObject([
                "name": opp.name, "when": opp.rule, "done": task.isDone, "repeats": task.repeats, "due": due,
                "priority": opp.options.priority, "list": opp.options.list, "outcome": outcome.rawValue,
                "omissions": omissions.isEmpty ? nil : omissions,
            ])
        }
    }

    package private(set) var entries: [Entry] = []
    package private(set) var newPlaces: [Place] = []
    private var update: TaskUpdate

    package init(_ bytes: [UInt8], named fileName: String, as format: TaskFormat, in session: Session) throws {
        let engine = try session.engine()
        var translator = TaskTranslator(settings: session.settings, places: engine.places, now: session.now)
        let tasks = try format.tasks(in: bytes, text: String(savedAs: bytes), named: fileName, for: translator)
        // A task that has been done here may have left the Opps, and must not come back.
        let done = try Set(LedgerReader(at: session.paths.database).completions().map(\.opp))
        var counts: [String: Int] = [:]
        update = TaskUpdate(engine)
        for var task in tasks {
            counts[task.uid, default: 0] += 1
            if let count = counts[task.uid], count > 1 { task.uid += " \(count)" }
            let key = task.key
            let isKnown = update.has(key) || (done.contains(key) && !task.repeats)
            let outcome: Entry.Outcome = if task.isDone { .done } else if isKnown { .known } else { .new }
            let placeCount = translator.places.count
            let result = try telling("\"\(task.title.shortened(to: 60))\"") {
                try translator.translate(task, keepsRest: true)
            }
            if outcome != .new, translator.places.count > placeCount {
                translator.places.removeLast(translator.places.count - placeCount)
            }
            let opp = outcome == .new ? update.put(result.opp, as: key) : result.opp
            if outcome == .new { update.markOwed(key, since: result.owedSince) }
            entries.append(Entry(opp: opp, outcome: outcome, omissions: result.omissions, task: task))
        }
        newPlaces = Array(translator.places.dropFirst(engine.places.count))
        update.add(translator.places)
    }

    package func carryOut(in session: Session) throws {
        if let command = update.command(isImport: true) { try session.send(command) }
    }

    package func count(of outcome: Entry.Outcome) -> Int { entries.count { $0.outcome == outcome } }

    /// The new tasks that are carried over only in part.
    package var partial: [Entry] { entries.filter { $0.outcome == .new && !$0.omissions.isEmpty } }

    /// A sentence on each line.
    package func summary(isDone: Bool) -> [String] {
        let count = count(of: .new)
        var lines = [
            isDone
                ? tr(one: "Imported \(count) task.", many: "Imported \(count) tasks.", for: count)
                : tr(one: "It would import \(count) task.", many: "It would import \(count) tasks.", for: count)
        ]
        if self.count(of: .known) > 0 {
            lines.append(tr("Already here, and left as they are: \(self.count(of: .known))."))
        }
        if self.count(of: .done) > 0 { lines.append(tr("Left out as already done: \(self.count(of: .done)).")) }
        if !newPlaces.isEmpty { lines.append(tr("New places: \(newPlaces.map(\.name).joined(separator: ", ")).")) }
        if !partial.isEmpty { lines.append(tr("These are carried over only in part:")) }
        return lines + partial.map { "  \($0.opp.name): \($0.omissions.joined(separator: " "))" }
    }
}
