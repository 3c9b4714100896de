import Bus
import ForeignTasks
import ICalendar
import Opps
import Text
import Zones

/// Writes into a task what has been changed in its Opp, field by field.
///
/// Where both sides have changed a field, the task's value stays, and the Opp's goes into the notes.
struct TaskMerge {
    private(set) var toDo: ToDo
    private(set) var hasConflict = false
    private let tracker: Tracker
    private let link: TaskLink?
    private let base: ToDo?
    private let list: String
    private var translator: TaskTranslator
    private let zone: Zone
    private var losers: [String] = []

    init(_ tracker: Tracker, into toDo: ToDo, in list: String, since link: TaskLink?, by translator: TaskTranslator)
        throws
    {
        self.tracker = tracker
        self.toDo = toDo
        self.list = list
        self.link = link?.rule == nil ? nil : link
        self.translator = translator
        zone = translator.zone
        base = self.link.flatMap { try? ToDo.all(in: Array($0.text.utf8), zone: translator.zone).first }
        if !tracker.isAsListed {
            mergeTitle()
            if tracker.opp.rule != link?.rule { try mergeRule() }
        }
        mergeProgress()
        guard !losers.isEmpty else { return }
        var notes = TaskNotes(self.toDo.notes)
        for line in losers { notes.keep(line) }
        self.toDo.notes = notes.whole
        hasConflict = true
    }

    /// Whether the task has been done since the last sync, as it now stands.
    var isDoneAnew: Bool {
        guard !toDo.isClosed else { return !tracker.isFinished }
        return base.map(toDo.hasMovedOn) == true && newCompletion == nil
    }

    /// The same doing gets the same id on every device.
    func completion(at now: Instant) -> Completion {
        if let own = toDo.ownCompletion { return Completion(id: own.id, at: min(own.at, now)) }
        let time = toDo.completedAt.flatMap { $0 == base?.completedAt && !toDo.isClosed ? nil : $0 }
        let instance = toDo.openRepeat?.time.instant(in: zone) ?? time
        return Completion(id: "\(tracker.key) \(instance?.seconds ?? 0)".fingerprint, at: min(time ?? now, now))
    }

    private var newCompletion: Completion? {
        link.flatMap { link in tracker.state.progress.completions.last { !link.completions.contains($0.id) } }
    }

    private mutating func mergeTitle() {
        func isNamed(after other: ToDo?) -> Bool {
            other.map { TaskUpdate.isName(tracker.opp.name, for: TaskTranslator.name(for: $0.title ?? "")) } ?? false
        }
        guard !isNamed(after: base), !isNamed(after: toDo) else { return }
        if let base, base.title == toDo.title {
            toDo.title = tracker.opp.name
        } else {
            losers.append(tr("Also called: \(tracker.opp.name)"))
        }
    }

    private mutating func mergeRule() throws {
        let own = tracker.opp
        let old = link?.rule.flatMap { try? Opp(name: own.name, rule: $0, places: translator.places) }
        let theirs = try translator.translate(ForeignTask(toDo, list: list), keepsRest: false).opp
        // A WHEN that is typed anew with options of its own drops all the others, which is no wish to clear the task's fields.
        let isRetyped = own.goal == nil || old == nil
        func merge<Value: Equatable>(
            _ field: (Options) -> Value?, words: (Value) -> String, write: (inout ToDo, Value?) -> Void
        ) {
            let value = field(own.options)
            guard value != field(theirs.options), value != old.flatMap({ field($0.options) }),
                value != nil || !isRetyped
            else { return }
            if field(theirs.options) == old.flatMap({ field($0.options) }) {
                write(&toDo, value)
            } else if let value {
                losers.append(words(value))
            }
        }
        let zone = zone
        merge(\.note) {
            $0
        } write: { toDo, text in
            var notes = TaskNotes(toDo.notes)
            // An Opp's note is one line, in which a dot stands for each line break.
            notes.text = (notes.text.contains("\n") ? text?.replacing(" · ", with: "\n") : text) ?? ""
            toDo.notes = notes.whole
        }
        merge(\.priority) {
            tr("Priority here: \($0.rawValue)")
        } write: {
            $0.set($1)
        }
        if !toDo.repeats, own.goal?.isTask != false {
            merge(\.goal?.deadline) {
                tr("Due here: \($0.description)")
            } write: {
                $0.setDue($1.map { ToDo.Time($0, in: zone) })
            }
            merge(\.firstDay) {
                tr("From here: \($0.description)")
            } write: {
                $0.setStart($1.map(ToDo.Time.day))
            }
        }
        try mergeCondition(old: old, theirs: theirs)
    }

    private mutating func mergeCondition(old: Opp?, theirs: Opp) throws {
        func rest(of opp: Opp?) -> [String] {
            var options = opp?.options ?? Options()
            options.note = nil
            options.priority = nil
            options.firstDay = nil
            if options.goal?.isTask == true { options.goal = nil }
            return options.texts
        }
        let own = tracker.opp
        let isWhenNew = own.when != old?.when && own.when != theirs.when
        guard isWhenNew || (rest(of: own) != rest(of: old) && rest(of: own) != rest(of: theirs)) else { return }
        guard TaskNotes(toDo.notes).condition == TaskNotes(base?.notes).condition else {
            return losers.append(tr("Condition here: \(([own.when] + rest(of: own)).joined(separator: "; "))"))
        }
        try toDo.setCondition(when: isWhenNew ? own.when : nil, options: own.options, in: list, by: translator)
    }

    private mutating func mergeProgress() {
        let progress = tracker.state.progress
        if let time = progress.finishedAt {
            guard base?.isClosed != true, !toDo.isClosed else { return }
            // A repeat that cannot be said here comes as a single task, and only that instance of it is done.
            if let instance = toDo.openRepeat?.time.instant(in: zone) {
                guard let base, !toDo.hasMovedOn(since: base) else { return }
                toDo.completeInstance(through: max(time, instance), at: time)
            } else {
                toDo.close(at: time)
            }
            toDo.ownCompletion = progress.completions.last.map { ($0.id, $0.at) }
        } else if base?.isClosed == true, toDo.isClosed {
            toDo.reopen()
        } else if toDo.repeats, let completion = newCompletion, let base, !toDo.isClosed, !toDo.hasMovedOn(since: base)
        {
            toDo.completeInstance(through: max(completion.at, tracker.doneAheadOf ?? completion.at), at: completion.at)
            toDo.ownCompletion = (completion.id, completion.at)
        } else if let time = tracker.postponedUntil, time != link?.postponedUntil, !toDo.repeats, !toDo.isClosed {
            toDo.putOff(until: time)
        }
    }
}
