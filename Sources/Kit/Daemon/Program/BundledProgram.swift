import Bus
import Linux
import Settings
import Text

/// What the core may ask of a bundled plugin's program, besides running it.
package struct BundledProgram {
    private let plugin: String
    private let checked: [any AnySetting]

    /// `checked` are the settings that the manifest marks as checked.
    package init(of plugin: String, checking checked: [any AnySetting]) {
        self.plugin = plugin
        self.checked = checked
    }

    /// Ends the program if it is only asked whether it is set up, as its unit does, or whether a value will do.
    package func answerQuestions(in arguments: Arguments) throws {
        if arguments.has("--is-set-up") {
            let config = try Config(Paths())
            let manifest = try config.plugins.require(plugin)
            throw Exit(manifest.isBundled && config.isSetUp(manifest) ? .done : .failed)
        }
        guard let key = arguments["--check"] else { return }
        guard let setting = checked.first(where: { $0.key == key }) else {
            throw arguments.wrong("--check: it does not check \(key)")
        }
        let value = try Files.text(at: "-", limit: 1 << 20).trimmed
        try inUserLanguage {
            do { try setting.check(value) } catch { throw Exit(.failed, "\(error)") }
        }
        throw Exit(.done)
    }

    /// The whole of a program that takes no flags of its own. It has the plugin's name, unless `program` is another.
    package func run(_ summary: String, as program: String? = nil, _ body: (_ bus: String) throws -> Void) -> Never {
        Program.run(Usage(program ?? plugin, summary: summary, flags: [.otherBus, .isSetUp, .checkSetting])) {
            arguments in
            try answerQuestions(in: arguments)
            try body(arguments.bus ?? Paths().socket)
        }
    }
}
