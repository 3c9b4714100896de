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

    static let phrases = [
        "at most every", "repeat every", "once", "until accepted", "urgent", "disabled", "note", "via",
    ]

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
        var seen: Set<String> = []
        while !isAtEnd {
            try expect(";", tr("put \";\" between options"))
            if isAtEnd || peek == ";" { continue }
            let start = next
            guard let phrase = Options.phrases.first(where: { take($0) }) else {
                let near = Options.phrases.first { upcoming.closest(among: [String($0.prefix { $0 != " " })]) != nil }
                throw expected(
                    tr("an option"),
                    near.map { tr("did you mean \"\($0)\"?") } ?? tr("use \(Options.phrases.listed(tr("or")))"))
            }
            guard seen.insert(phrase).inserted else {
                throw mistake(tr("\"\(phrase)\" is given twice"), tr("keep one"), at: start)
            }
            try read(phrase, into: &options)
        }
        return options
    }

    private mutating func read(_ phrase: String, into options: inout Options) throws(Mistake) {
        let start = next
        switch phrase {
        case "at most every": options.atMostEvery = try duration()
        case "repeat every":
            options.repeatEvery = try duration()
            guard options.repeatEvery != .zero else {
                throw mistake(tr("a repeat needs time between alerts"), tr("write one such as 15min"), at: start)
            }
        case "once": options.isOnce = true
        case "until accepted": options.isUntilAccepted = true
        case "urgent": options.isUrgent = true
        case "disabled": options.isDisabled = true
        case "via":
            var names: [ChannelName] = []
            repeat {
                guard let name = ChannelName.allCases.first(where: { take($0.rawValue) }) else {
                    throw expected(tr("a channel"), tr("use \(ChannelName.choices)"))
                }
                names.append(name)
            } while take(",") || take("and")
            options.channels = ChannelName.allCases.filter(names.contains)
        default:
            options.note = try takeQuoted()
            guard options.note != nil else {
                throw expected(tr("a text in quotes"), tr("write it as in: note \"take keys\""))
            }
        }
    }
}
