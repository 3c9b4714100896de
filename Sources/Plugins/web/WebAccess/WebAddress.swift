import Bus
import Linux
import Settings
import Text

/// Where the web app is, and the token that lets a browser in.
package struct WebAddress {
    /// Also in opportunity-web.socket.
    package static let usualPort: UInt16 = 8677

    package let token: String
    private let folder: String

    /// The token is made once, so that a browser stays let in. Removing its file shuts them all out.
    package init(_ paths: Paths) throws {
        folder = paths.folder(of: "web")
        token = try Files.secret(at: folder + "/token")
    }

    package func url(port: UInt16, page: String? = nil) -> String {
        "http://127.0.0.1:\(port)/?token=\(token)" + (page.map { "#/" + $0 } ?? "")
    }

    /// The port of a web process that is running.
    package var runningPort: UInt16? {
        FileLock.isHeld(at: folder + "/lock")
            ? (try? Files.text(at: folder + "/port", limit: 100)).flatMap { UInt16($0.trimmed) } : nil
    }

    /// Tells others of this process for as long as the result is kept, unless another one already does.
    package func announce(port: UInt16) throws -> FileLock? {
        guard let lock = try FileLock(at: folder + "/lock") else { return nil }
        try Files.replace(folder + "/port", with: "\(port)\n")
        return lock
    }
}
