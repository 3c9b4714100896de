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

    package var description: String {
        let reach = 100
        let skipped = max(0, column - 1 - reach)
        let before = (skipped > 0 ? "…" : "") + text.prefix(column - 1).dropFirst(skipped).printable
        let after = text.dropFirst(column - 1).printable.shortened(to: reach)
        let place = file.map { "\($0.printable):\(line):\(column)" } ?? tr("column \(column)")
        let indent = String(repeating: " ", count: before.displayWidth)
        return "\(place): \(message.printable)\n    \(before)\(after)\n    \(indent)^ \(suggestion.printable)"
    }
}

/// Every mistake in a file.
package struct Mistakes: Error, CustomStringConvertible {
    package var all: [Mistake]

    package init(all: [Mistake]) { self.all = all }

    package var description: String {
        let shown = all.prefix(20).map(\.description)
        return
            (shown
            + (all.count > 20
                ? [
                    tr(
                        one: "… and \(all.count - 20) more mistake", many: "… and \(all.count - 20) more mistakes",
                        for: all.count - 20)
                ] : []))
            .joined(separator: "\n")
    }
}
