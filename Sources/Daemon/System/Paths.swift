import Bus
import Glibc

package enum Environment {
    /// Nil if it is unset or empty.
    package static func value(_ name: String) -> String? {
        getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
    }

    package static var home: String {
        value("HOME") ?? getpwuid(getuid()).map { String(cString: $0.pointee.pw_dir) } ?? "/"
    }

    package static var user: String { getpwuid(getuid()).map { String(cString: $0.pointee.pw_name) } ?? "user" }

    package static var host: String {
        var name = [CChar](repeating: 0, count: 256)
        gethostname(&name, 255)
        return String(decoding: name.prefix { $0 != 0 && $0 != 46 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }

    /// `path` with `~/` expanded, and from the root.
    package static func absolute(_ path: String) -> String {
        if path.hasPrefix("~/") { return home + path.dropFirst() }
        return path.hasPrefix("/")
            ? path : "\(Files.resolved(".") ?? ".")/\(path.hasPrefix("./") ? path.dropFirst(2) : path[...])"
    }
}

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
    package var settingsFiles: [String] { [config, secrets] }
    package var database: String { dataFolder + "/opportunity.db" }

    /// The folder in which the program `name` keeps its own files.
    package func folder(of name: String) -> String { "\(dataFolder)/\(name)" }
}
