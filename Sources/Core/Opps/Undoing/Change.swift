import Bus
import Pomodoro
import Text

/// One of the user's commands, with all that it takes to go back to before it. It is the data of `do/undo`.
package struct Change: Sendable, Equatable, Payload {
    package enum Verb: String, Keyword {
        case added, changed, enabled, disabled, removed, imported, done, undone, skipped, postponed, answered, planned,
            forgot, logged, voided, refiled, merged
    }

    /// One Opp, place or activity as it was. It has no `before` if the command added it.
    struct Former: Sendable, Equatable, Payload {
        let key: String
        let before: JSONObject?
        /// For an Opp: whether the command changed or removed what the user had written.
        let isRedefined: Bool

        init(key: String, before: JSONObject?, isRedefined: Bool = false) {
            self.key = key
            self.before = before
            self.isRedefined = isRedefined
        }

        init(data: JSONObject) throws {
            try self.init(
                key: data.required("key"), before: data.optional("before"),
                isRedefined: data.optional("redefined") ?? false)
        }

        var data: JSONObject { JSONObject(["key": key, "before": before, "redefined": isRedefined ? true : nil]) }
    }

    package let id: String
    package let at: Instant
    package let verb: Verb
    /// The first few of the things that it was about, and how many there were.
    package var names: [String] = []
    package var count = 0
    var opps: [Former] = []
    var places: [Former] = []
    var activities: [Former] = []
    /// The keys of each kind in their order before, where the command did more than add at the end.
    var orders: JSONObject = [:]
    var addedCompletions: [String] = []
    var removedCompletions: [CompletionRecord] = []
    /// Where the user had been, if the command forgot some of that.
    var stays: Stays?
    /// The command that takes back what it did to the Pomodoro's record.
    var inverse: JSONObject?

    init(id: String, at: Instant, verb: Verb) {
        self.id = id
        self.at = at
        self.verb = verb
    }

    package init(data: JSONObject) throws {
        try self.init(id: data.required("id"), at: data.required("at"), verb: data.required("verb"))
        names = try data.required("names")
        count = try data.required("count")
        opps = try data.required("opps")
        places = try data.required("places")
        activities = try data.required("activities")
        orders = try data.required("orders")
        addedCompletions = try data.required("added_completions")
        removedCompletions = try data.required("removed_completions")
        stays = try data.optional("stays")
        inverse = try data.optional("inverse")
    }

    package var data: JSONObject {
        JSONObject([
            "id": id, "at": at, "verb": verb, "names": names, "count": count, "opps": opps, "places": places,
            "activities": activities, "orders": orders, "added_completions": addedCompletions,
            "removed_completions": removedCompletions, "stays": stays, "inverse": inverse,
        ])
    }

    /// Whether the command with this id made it.
    package func isFrom(command id: String) -> Bool { self.id.hasSuffix("-" + id.fingerprint) }

    /// Says that it has been taken back.
    package var undoneWords: String {
        let others = count > names.count ? [tr("\(count - names.count) more")] : []
        let what = (names.map { "\"\($0)\"" } + others).listed(tr("and"))
        return switch verb {
        case .added: tr("Undone: adding \(what).")
        case .changed: tr("Undone: changing \(what).")
        case .enabled: tr("Undone: switching on \(what).")
        case .disabled: tr("Undone: switching off \(what).")
        case .removed: tr("Undone: removing \(what).")
        case .imported: tr("Undone: importing \(what).")
        case .done: tr("Undone: marking \(what) as done.")
        case .undone: tr("Undone: taking back the completion of \(what).")
        case .skipped: tr("Undone: skipping \(what).")
        case .postponed: tr("Undone: postponing \(what).")
        case .planned: tr("Undone: changing the plan for \(what).")
        case .forgot: tr("Undone: forgetting what was learnt.")
        case .logged: tr("Undone: adding a Pomodoro on \(what).")
        case .voided: tr("Undone: voiding a Pomodoro on \(what).")
        case .refiled: tr("Undone: moving a Pomodoro to \(what).")
        case .merged: tr("Undone: merging \(what).")
        case .answered: tr("Undone: your answer to \(what).")
        }
    }
}

extension Command {
    /// A start or an interruption counts only if it adds an activity.
    /// Nil for what is not the user's to take back: the timer, a sync, the settings, a friend's Done and an undo itself.
    var verb: Change.Verb? {
        switch self {
        case .answer(let answer): [.accept, .done].contains(answer.action) ? .done : .answered
        case .deed(.done(_, let favour), _): favour == nil ? .done : nil
        case .forget: .forgot
        case .deed(.undo, _): .undone
        case .deed(.skip, _): .skipped
        case .deed(.postpone, _): .postponed
        case .deed(.pin, _), .deed(.unpin, _), .deed(.notToday, _): .planned
        case .edit(.add), .pomodoroState(.add), .pomodoroState(.start), .pomodoroState(.interrupt): .added
        case .edit(.change), .edit(.setPlace), .pomodoroState(.edit), .pomodoroState(.move): .changed
        case .pomodoroState(.plan(_, let activities, _, _)): activities.isEmpty ? .planned : .changed
        case .edit(.enable): .enabled
        case .edit(.disable): .disabled
        case .edit(.remove), .edit(.removePlace), .pomodoroState(.remove), .pomodoroState(.clearArchive): .removed
        case .edit(.load): .imported
        case .edit(.sync(let update)): update.isImport ? .imported : nil
        case .pomodoroState(.finish): .done
        case .pomodoroState(.merge): .merged
        case .pomodoroState(.correct(let correction)) where correction.before == nil: .logged
        case .pomodoroState(.correct(let correction)):
            correction.after.outcome == correction.before?.outcome ? .refiled : .voided
        case .pomodoroState(.startOnOpp), .pomodoroState(.abort),
            .pomodoroState(.pause), .pomodoroState(.resume), .pomodoroState(.count), .edit(.undo), .settings:
            nil
        }
    }
}
