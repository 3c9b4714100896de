import Text

/// A mistake in an Opp, with where it is and what to try.
package struct Mistake: Error, Equatable, CustomStringConvertible {
    package var file: String?
    package var line = 1
    /// In characters, from 1.
    package var column: Int
    package var message: String
    package var suggestion: String
    /// The line that has the mistake.
    package var text: String
    /// The WHEN that the text gives if it is read as a sentence.
    package var reading: String?

    package var description: String {
        let reach = 100
        let skipped = max(0, column - 1 - reach)
        let before = (skipped > 0 ? "…" : "") + text.prefix(column - 1).dropFirst(skipped).printable
        let after = text.dropFirst(column - 1).printable.shortened(to: reach)
        let place = file.map { "\($0.printable):\(line):\(column)" } ?? tr("column \(column)")
        let indent = String(repeating: " ", count: before.displayWidth)
        let offer = reading.map { "\n" + tr("As a sentence, it reads: \($0.printable)") } ?? ""
        return "\(place): \(message.printable)\n    \(before)\(after)\n    \(indent)^ \(suggestion.printable)\(offer)"
    }
}

/// Every mistake in a file.
package struct Mistakes: Error, CustomStringConvertible {
    package static let mostShown = 20

    package var all: [Mistake]

    package init(all: [Mistake]) { self.all = all }

    package var description: String {
        let shown = all.prefix(Self.mostShown).map(\.description)
        let more = all.count - shown.count
        let rest = tr(one: "… and \(more) more mistake", many: "… and \(more) more mistakes", for: more)
        return (shown + (more > 0 ? [rest] : [])).joined(separator: "\n")
    }
}
