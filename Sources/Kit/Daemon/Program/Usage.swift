import Text

/// What a command takes. Both its parser and its `--help` come from this.
package struct Usage: Sendable {
    package struct Flag: Sendable {
        package let name: String
        /// What its value is called, if it takes one.
        package let value: String?
        package let help: String

        /// `form` is as in the help: `--bus PATH`.
        package init(_ form: String, _ help: String) {
            let parts = form.split(separator: " ", maxSplits: 1).map(String.init)
            name = parts[0]
            value = parts.dropFirst().first
            self.help = help
        }

        package static let otherBus = Self("--bus PATH", tr("the bus's socket (default: OPP_BUS, or its usual place)"))
        package static let isSetUp = Flag("--is-set-up", "only tell that, by the exit status")
        package static let checkSetting = Flag(
            "--check KEY", "only tell whether standard input will do as that setting")
        package static let bus = Flag("--bus PATH", "use the bus at PATH (or set OPP_BUS) in place of stdin and stdout")
    }

    package let name: String
    /// The operands as the help shows them, such as `NAME [WHEN]`, with `...` after one that may be repeated.
    package let operands: String
    package let summary: String
    package let flags: [Flag]
    let details: String
    let examples: [String]

    package init(
        _ name: String, operands: String = "", summary: String, flags: [Flag] = [], details: String = "",
        examples: [String] = []
    ) {
        self.name = name
        self.operands = operands
        self.summary = summary
        self.flags = flags
        self.details = details
        self.examples = examples
    }

    package var help: String {
        let rows = flags.map { ([$0.name, $0.value].compactMap { $0 }.joined(separator: " "), $0.help) }
        let sections = [
            [tr("Usage:"), name, flags.isEmpty ? "" : tr("[OPTIONS]"), operands].filter { !$0.isEmpty }.joined(
                separator: " "),
            summary + ".", details,
            rows.isEmpty ? "" : tr("Options:") + "\n" + Self.columns(rows),
            examples.isEmpty ? "" : tr("Examples:") + "\n" + examples.map { "  " + $0 }.joined(separator: "\n"),
        ]
        return sections.filter { !$0.isEmpty }.joined(separator: "\n\n")
    }

    package static func columns(_ rows: [(String, String)]) -> String {
        let width = rows.map(\.0.displayWidth).max() ?? 0
        return rows.map { "  " + ($1.isEmpty ? $0 : "\($0.padded(to: width))  \($1)") }.joined(separator: "\n")
    }
}
