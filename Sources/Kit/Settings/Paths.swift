import Linux

/// Where the user's files are: all in `OPP_HOME`, or else where XDG says.
package struct Paths: Sendable {
    package let configFolder: String
    package let dataFolder: String
    /// Where the hub is unless `OPP_BUS` or `--bus` says otherwise.
    package let socket: String

    package init() {
        func xdg(_ name: String) -> String? {
            Environment.value("XDG_\(name)").flatMap { $0.hasPrefix("/") ? $0 + "/opportunity" : nil }
        }
        let single = Environment.value("OPP_HOME").map(Environment.absolute)
        configFolder = single ?? xdg("CONFIG_HOME") ?? Environment.home + "/.config/opportunity"
        dataFolder = single ?? xdg("DATA_HOME") ?? Environment.home + "/.local/share/opportunity"
        socket = (single ?? xdg("RUNTIME_DIR") ?? dataFolder) + "/bus.sock"
    }

    package var config: String { configFolder + "/config" }
    package var secrets: String { configFolder + "/secrets" }
    package var sensors: String { configFolder + "/sensors" }
    package var plugins: String { configFolder + "/plugins" }
    package var settingsFiles: [String] { [config, secrets] }
    package var planCalendar: String { dataFolder + "/plan.ics" }
    package var database: String { dataFolder + "/opportunity.db" }

    /// The folder in which a user's plugin keeps its files. It is apart from the others, so that any name is safe.
    package func dataFolder(ofPlugin name: String) -> String { "\(dataFolder)/plugin-data/\(name)" }

    /// The folder in which the program `name` keeps its own files.
    package func folder(of name: String) -> String { "\(dataFolder)/\(name)" }
}
