import Bus
import Linux
import Text

/// A plugin's sign-in that goes by the user's browser.
extension Session {
    package func offerSignIn(at address: String, opening: Bool) throws {
        try report(tr("Sign in at this address:") + "\n" + address, JSONObject(["address": address]))
        if opening { Programs.openInBrowser(address) }
    }

    /// For a tab. Another copy of this program waits for the browser to come back, and the page learns of it from the settings.
    package func startSignIn(_ words: [String]) throws -> JSONObject {
        let all = [words[0], "--bus=\(bus)", "--no-open", "--json"] + words.dropFirst()
        guard let line = try? Programs.output(of: Programs.own, all, firstLineOnly: true) else {
            throw Fault(tr("that way of signing in is not set up"))
        }
        return try JSONObject(parsing: line)
    }
}
