import Bus
import Notation
import Text

/// Which thing gets its time when not all fit.
package enum Priority: String, Keyword { case high, low }

/// A WHEN that makes a time better, and is not needed.
package struct Preference: Sendable, Equatable {
    /// As the user wrote it.
    package let text: String
    package let condition: Condition
}

/// What follows an Opp's WHEN.
package struct Options: Sendable, Equatable {
    package var goal: Goal?
    /// How long it takes to do.
    package var length: Span?
    package var priority: Priority?
    package var preferences: [Preference] = []
    /// How long before the usual `due` alert one more comes, or before each time of a repeating task.
    package var warning: Span?
    /// It is silent before this day.
    package var firstDay: Day?
    package var atMostEvery: Span?
    package var repeatEvery: Span?
    package var mostRepeats: Int?
    /// How long a moment may wait for the rest of the WHEN to be known.
    package var lateness: Span?
    package var isOnce = false
    package var isUntilAccepted = false
    package var isUrgent = false
    package var isDisabled = false
    package var list: String?
    package var note: String?
    package var channels: [ChannelName]?

    package init() {}

    /// The words that each option starts with. The goal has several, and is read by itself.
    enum Keyword: String, CaseIterable {
        case takes, priority, prefer, warn, from
        case atMostEvery = "at most every"
        case repeatEvery = "repeat every"
        case late = "up to"
        case once
        case untilAccepted = "until accepted"
        case urgent, list, note, via, disabled
    }

    static let phrases = Keyword.allCases.map(\.rawValue) + ["until done", "each until done", "by", "again", "twice a"]

    /// Each option as it is written.
    package var texts: [String] {
        let others = Keyword.allCases.flatMap { $0 == .prefer ? preferenceTexts : [text(of: $0)].compactMap(\.self) }
        return [goal?.text].compactMap(\.self) + others
    }

    private var preferenceTexts: [String] { preferences.map { "prefer \($0.text)" } }

    func text(of keyword: Keyword) -> String? {
        switch keyword {
        case .takes: length.map { "takes \($0)" }
        case .priority: priority.map { "priority \($0.rawValue)" }
        case .prefer: preferences.isEmpty ? nil : preferenceTexts.joined(separator: "; ")
        case .warn: warning.map { "warn \($0) before" }
        case .from: firstDay.map { "from \($0)" }
        case .atMostEvery: atMostEvery.map { "at most every \($0)" }
        case .repeatEvery:
            repeatEvery.map { "repeat every \($0)\(mostRepeats.map { " up to \($0.counting("time"))" } ?? "")" }
        case .late: lateness.map { "up to \($0) late" }
        case .once: isOnce ? "once" : nil
        case .untilAccepted: isUntilAccepted ? "until accepted" : nil
        case .urgent: isUrgent ? "urgent" : nil
        case .list: list.map { "list \($0.quoted)" }
        case .note: note.map { "note \($0.quoted)" }
        case .via: channels.map { "via " + $0.map(\.rawValue).joined(separator: ", ") }
        case .disabled: isDisabled ? "disabled" : nil
        }
    }
}
