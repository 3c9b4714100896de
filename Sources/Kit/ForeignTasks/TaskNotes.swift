import Text

/// A task's notes, with the line that gives its condition kept apart.
package struct TaskNotes: Equatable {
    private static let marks = ["when:", "när:"]

    package var text: String
    /// A WHEN, options, or both.
    package var condition: String?

    package init(_ notes: String?) {
        var lines = (notes ?? "").lines
        if let position = lines.indices.last(where: { line in
            Self.marks.contains(where: lines[line].trimmed.prefix(5).lowercased().hasPrefix)
        }) {
            condition = lines.remove(at: position).drop { $0 != ":" }.dropFirst().trimmed
        }
        text = lines.joined(separator: "\n").trimmed
    }

    /// Nil if there is nothing.
    package var whole: String? {
        let parts = [text, condition.map { "when: " + $0 } ?? ""].filter { !$0.isEmpty }
        return parts.isEmpty ? nil : parts.joined(separator: "\n")
    }

    /// Adds a line, unless it is there already.
    package mutating func keep(_ line: String) {
        if !text.contains(line) { text = (text + "\n" + line).trimmed }
    }
}
