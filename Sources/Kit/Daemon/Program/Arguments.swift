import Bus
import Linux
import Text

/// A command line, checked against its `Usage`.
package struct Arguments {
    package private(set) var operands: [String] = []
    private var values: [String: String] = [:]
    private let usage: Usage

    package init(_ words: some Sequence<String>, for usage: Usage) throws {
        self.usage = usage
        var words = Array(words)[...]
        while let word = words.popFirst() {
            if word == "--" {
                operands += words
                break
            }
            if word == "--help" || word == "-h" { throw Exit(printing: usage.help) }
            if word == "--version" { throw Exit(printing: Program.versionText) }
            // A southern latitude starts with a minus too.
            guard word.hasPrefix("--") || (word.count == 2 && word.first == "-" && word.last?.isLetter == true) else {
                operands.append(word)
                continue
            }
            let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            guard let flag = usage.flags.first(where: { $0.name == parts[0] }) else {
                throw wrong(tr("there is no option \(parts[0])\(parts[0].hint(among: usage.flags.map(\.name)))"))
            }
            guard flag.value != nil || parts.count == 1 else { throw wrong(tr("\(flag.name) takes no value")) }
            guard let value = flag.value == nil ? "" : parts.dropFirst().first ?? words.popFirst() else {
                throw wrong(tr("\(flag.name) needs \(flag.value ?? "")"))
            }
            values[flag.name] = value
        }
        try checkOperandCount()
    }

    private func checkOperandCount() throws {
        let names = usage.operands.split(separator: " ")
        let needed = names.filter { !$0.hasPrefix("[") }
        guard operands.count >= needed.count else { throw wrong(tr("\(needed[operands.count]) is missing")) }
        guard operands.count <= names.count || usage.operands.contains("...") else {
            let extra = operands[names.count]
            throw wrong(
                names.isEmpty
                    ? tr("\"\(extra)\" is one argument too many")
                    : tr("\"\(extra)\" is one argument too many; put quotes around anything that has spaces"))
        }
    }

    package func has(_ flag: String) -> Bool { values[flag] != nil }

    package subscript(flag: String) -> String? { values[flag] }

    /// All the operands as one text, so that a name or a sentence needs no quotes.
    package var phrase: String { operands.joined(separator: " ") }

    package func operand(_ index: Int) -> String? { operands.dropFirst(index).first }

    /// A flag's value as `read` understands it. What `read` throws becomes wrong usage.
    package func value<Value>(_ flag: String, _ read: (String) throws -> Value) throws -> Value? {
        do { return try values[flag].map(read) } catch { throw wrong("\(flag): \(error)") }
    }

    /// What `read` throws becomes wrong usage.
    package func checking<Value>(_ read: () throws -> Value) throws -> Value {
        do { return try read() } catch { throw wrong("\(error)") }
    }

    package func time(_ flag: String) throws -> Instant? { try value(flag) { try Instant(json: .string($0)) } }

    /// The bus that `--bus` or `OPP_BUS` names.
    package var bus: String? { values["--bus"] ?? Environment.value("OPP_BUS") }

    package func wrong(_ message: String) -> Exit {
        Exit(.wrongUsage, tr("\(usage.name): \(message)\nTry \"\(usage.name) --help\"."))
    }
}
