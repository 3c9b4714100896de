import Daemon
import Text

let words = Array(CommandLine.arguments.dropFirst())

// What scripts read stays English.
Catalogue.$current.withValue(words.contains("--json") ? nil : .named(Catalogue.userLanguage)) {
    Program.run { try Subcommand.dispatch(words) }
}
