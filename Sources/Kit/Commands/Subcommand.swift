import Bus
import Daemon
import Linux
import Text

/// One thing that `opp` or one of its plugins does, such as `opp place add`.
package struct Subcommand: Sendable {
    package let usage: Usage
    package let run: @Sendable (Arguments) throws -> Void

    package init(_ usage: Usage, run: @escaping @Sendable (Arguments) throws -> Void) {
        self.usage = usage
        self.run = run
    }

    package var words: [String] { usage.name.split(separator: " ").dropFirst().map(String.init) }

    /// Runs a program in the user's language. What scripts read stays English.
    package static func main(_ body: ([String]) throws -> Void) {
        let words = Array(Program.words.dropFirst())
        Catalogue.$current.withValue(words.contains("--json") ? nil : .named(Catalogue.userLanguage)) {
            Program.run { try body(words) }
        }
    }

    /// The whole of an `opp-NAME`. With `--web` it answers one request of its tab, from standard input to standard output.
    package static func dispatch(
        plugin given: [String], _ commands: [Subcommand],
        web: ((_ action: String, JSONObject) throws -> JSONObject)? = nil
    ) throws {
        if let web, given == ["--web"] {
            let request = try JSONObject(parsing: Files.bytes(at: "-", limit: 16 << 20))
            do { return try Console.write(web(request.required("action"), request).json.description) } catch {
                return try Console.write(JSONObject(["error": "\(error)"]).json.description)
            }
        }
        if given.first == Completion.flag {
            return try Completion.print(for: [commands[0].words[0]] + given.dropFirst(), among: commands)
        }
        let words = [commands[0].words[0]] + given
        guard let command = commands.first(where: { words.starts(with: $0.words) }) else {
            return try dispatch(given, in: commands)
        }
        try command.run(Arguments(words.dropFirst(command.words.count), for: command.usage))
    }

    /// A group with no command of its own named, as in `opp place`, lists what it has.
    package static func dispatch(_ words: [String], in group: [Subcommand]) throws {
        let help = tr("Commands:") + "\n" + Usage.columns(group.map { ("opp " + $0.synopsis, $0.usage.summary) })
        if words.contains("--help") || words.contains("-h") { throw Exit(printing: help) }
        if words.first?.hasPrefix("-") ?? true,
            let list = group.first(where: { ["list", "status", "show"].contains($0.words.last) })
        {
            return try list.run(Arguments(words, for: list.usage))
        }
        let problem = words.first.map {
            tr("there is no command \"\($0)\"\($0.hint(among: group.compactMap(\.words.last)))")
        }
        throw Exit(.wrongUsage, "opp \(group[0].words[0]): \(problem ?? tr("a command is missing"))\n\(help)")
    }

    package var synopsis: String { (words + [usage.operands]).joined(separator: " ").trimmed }

}

extension Usage.Flag {
    package static let json = Self("--json", tr("print JSON, an object a line"))
    package static let yes = Self("--yes", tr("do not ask first"))

}

extension [Usage.Flag] {
    package static let usual: Self = [.json, .otherBus]
}
