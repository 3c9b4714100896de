import Daemon
import Text

/// Answers the shells' completion scripts. They give the words after `opp`, the last being the one to complete, and get
/// a candidate a line, with a tab before any description. With no answer they complete a file's name.
package enum Completion {
    package typealias Candidate = (word: String, description: String)

    package static let flag = "--complete"

    /// `names` gives the user's own words for an operand of a command. `more` are commands that are elsewhere.
    package static func print(
        for words: [String], among commands: [Subcommand], more: [Candidate] = [],
        names: (Subcommand, _ operand: String) -> [String] = { _, _ in [] }
    ) throws {
        let done = Array(words.dropLast())
        let partial = words.last ?? ""
        let candidates: [Candidate]
        if let command = commands.first(where: { done.starts(with: $0.words) }) {
            candidates = arguments(
                of: command, after: done.dropFirst(command.words.count), wantsFlag: partial.hasPrefix("-"), names: names
            )
        } else {
            candidates =
                commands.filter { $0.words.starts(with: done) }.map { command in
                    (command.words[done.count], command.words.count == done.count + 1 ? command.usage.summary : "")
                } + (done.isEmpty ? more : [])
        }
        var seen: Set<String> = []
        let lines = candidates.filter { $0.word.folded.hasPrefix(partial.folded) && seen.insert($0.word).inserted }
        try Console.write(
            lines.map { "\($0.word.printable)\($0.description.isEmpty ? "" : "\t")\($0.description)\n" }.joined())
    }

    private static func arguments(
        of command: Subcommand, after given: ArraySlice<String>, wantsFlag: Bool,
        names: (Subcommand, String) -> [String]
    ) -> [Candidate] {
        let usage = command.usage
        func alternatives(_ label: String) -> [Candidate] {
            label.contains("|") ? label.split(separator: "|").map { (String($0), "") } : []
        }
        var rest = given
        var position = 0
        while let word = rest.popFirst() {
            if !word.hasPrefix("--") { position += 1 }
            if let label = usage.flags.first(where: { $0.name == word })?.value, rest.popFirst() == nil {
                return alternatives(label)
            }
        }
        if wantsFlag { return usage.flags.map { ($0.name, $0.help) } + [("--help", "")] }
        let labels = usage.operands.split(separator: " ")
        guard let label = labels.dropFirst(position).first ?? labels.last.flatMap({ $0.contains("...") ? $0 : nil })
        else { return [] }
        let operand = String(label.filter { !"[].".contains($0) })
        return alternatives(operand) + names(command, operand).map { ($0, "") }
    }
}
