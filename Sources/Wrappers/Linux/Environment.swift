import Glibc
import Text

package enum Environment {
    /// Nil if it is unset or empty.
    package static func value(_ name: String) -> String? {
        getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
    }

    static var all: [String: String] {
        var variables: [String: String] = [:]
        var entry = environ
        while let text = entry.pointee.map({ String(cString: $0) }) {
            let name = text.prefix { $0 != "=" }
            variables[String(name)] = String(text[name.endIndex...].dropFirst())
            entry += 1
        }
        return variables
    }

    /// For a program that is about to take this one's place.
    package static func set(_ variables: [String: String]) {
        for (name, value) in variables { setenv(name, value, 1) }
    }

    package static var home: String {
        value("HOME") ?? getpwuid(getuid()).map { String(cString: $0.pointee.pw_dir) } ?? "/"
    }

    package static var user: String { getpwuid(getuid()).map { String(cString: $0.pointee.pw_name) } ?? "user" }

    package static var host: String {
        var name = [CChar](repeating: 0, count: 256)
        gethostname(&name, 255)
        return String(String(upToNUL: name).prefix { $0 != "." })
    }

    /// `path` with `~/` expanded, and from the root.
    package static func absolute(_ path: String) -> String {
        if path.hasPrefix("~/") { return home + path.dropFirst() }
        return path.hasPrefix("/")
            ? path : "\(Files.resolved(".") ?? ".")/\(path.hasPrefix("./") ? path.dropFirst(2) : path[...])"
    }
}
