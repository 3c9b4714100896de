import Bus
import HTTP
import Notation
import Settings
import Text

extension Literal {
    /// The address of a server that is sent passwords. Without a scheme it is https.
    package static func secureURL(_ text: String) throws -> String {
        let url = try url(text.urlScheme == nil ? "https://" + text : text)
        guard url.urlScheme == "https" || url.isLoopbackURL else {
            throw Fault(tr("a password is sent only over https"))
        }
        return url
    }
}
