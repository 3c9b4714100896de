import Glibc
import Text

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
        return String(String(upToNUL: name).prefix { $0 != "." })
    }

    /// `path` with `~/` expanded, and from the root.
    package static func absolute(_ path: String) -> String {
        if path.hasPrefix("~/") { return home + path.dropFirst() }
        return path.hasPrefix("/")
            ? path : "\(Files.resolved(".") ?? ".")/\(path.hasPrefix("./") ? path.dropFirst(2) : path[...])"
    }
}
