import Bus
import Notation
import Text

/// What follows an Opp's WHEN.
package struct Options: Sendable, Equatable {
    package var atMostEvery: Span?
    package var repeatEvery: Span?
    package var isOnce = false
    package var isUntilAccepted = false
    package var isUrgent = false
    package var isDisabled = false
    package var note: String?
    package var channels: [ChannelName]?

    package init() {}

    /// The words that each option starts with.
    enum Keyword: String, CaseIterable {
        case atMostEvery = "at most every"
        case repeatEvery = "repeat every"
        case once
        case untilAccepted = "until accepted"
        case urgent, disabled, note, via
    }

    static let phrases = Keyword.allCases.map(\.rawValue)

    /// Each option as it is written.
    package var texts: [String] {
        [
            atMostEvery.map { "at most every \($0)" }, repeatEvery.map { "repeat every \($0)" }, isOnce ? "once" : nil,
            isUntilAccepted ? "until accepted" : nil, isUrgent ? "urgent" : nil, note.map { "note \($0.quoted)" },
            channels.map { "via " + $0.map(\.rawValue).joined(separator: ", ") }, isDisabled ? "disabled" : nil,
        ].compactMap { $0 }
    }
}

extension Scanner {
    /// The rest of the line, from its first `;`.
    mutating func options() throws(Mistake) -> Options {
        var options = Options()
        var seen: Set<Options.Keyword> = []
        while !isAtEnd {
            try expect(";", tr("put \";\" between options"))
            if isAtEnd || peek == ";" { continue }
            let start = next
            guard let keyword = Options.Keyword.allCases.first(where: { take($0.rawValue) }) else {
                let near = Options.phrases.first { upcoming.closest(among: [String($0.prefix { $0 != " " })]) != nil }
                throw expected(
                    tr("an option"),
                    near.map { tr("did you mean \"\($0)\"?") } ?? tr("use \(Options.phrases.listed(tr("or")))"))
            }
            guard seen.insert(keyword).inserted else {
                throw mistake(tr("\"\(keyword.rawValue)\" is given twice"), tr("keep one"), at: start)
            }
            try read(keyword, into: &options)
        }
        return options
    }

    /// Any plain name is read, since the engine does not know which plugins there are.
    private mutating func takeChannelName() -> ChannelName? {
        guard !isAtEnd, !isAt("and") else { return nil }
        return take(while: \.isNameCharacter).flatMap { ChannelName(rawValue: $0.lowercased()) }
    }

    private mutating func read(_ keyword: Options.Keyword, into options: inout Options) throws(Mistake) {
        let start = next
        switch keyword {
        case .atMostEvery: options.atMostEvery = try duration()
        case .repeatEvery:
            options.repeatEvery = try duration()
            guard options.repeatEvery != .zero else {
                throw mistake(tr("a repeat needs time between alerts"), tr("write one such as 15min"), at: start)
            }
        case .once: options.isOnce = true
        case .untilAccepted: options.isUntilAccepted = true
        case .urgent: options.isUrgent = true
        case .disabled: options.isDisabled = true
        case .via:
            var names: [ChannelName] = []
            repeat {
                let before = self
                guard let name = takeChannelName() else {
                    throw before.expected(
                        tr("a channel"), tr("use \(ChannelName.core.map(\.rawValue).listed(tr("or")))"))
                }
                names.append(name)
            } while take(",") || take("and")
            options.channels = Set(names).sorted()
        case .note:
            options.note = try takeQuoted()
            guard options.note != nil else {
                throw expected(tr("a text in quotes"), tr("write it as in: note \"take keys\""))
            }
        }
    }
}
