import Bus
import Settings
import Text

/// A mail server. The schemes without an `s` start in the clear and must go over to TLS.
package struct MailServer: Sendable, Equatable, CustomStringConvertible {
    private static let ports = ["imaps": 993, "imap": 143, "pop3s": 995, "pop3": 110, "smtps": 465, "smtp": 587]

    package let scheme: String
    package let address: HostAndPort
    /// The name to sign in with. Nil means the mail address.
    package let user: String?

    package init(_ text: String, isOutgoing: Bool) throws {
        guard let scheme = text.urlScheme, let port = Self.ports[scheme], scheme.hasPrefix("smtp") == isOutgoing,
            text.urlCredentials?.password.isEmpty ?? true,
            text.urlHost.allSatisfy({ $0.isNameCharacter || ".:[]".contains($0) }), text.urlPath.count <= 1,
            let address = (try? HostAndPort(text.urlHost)) ?? (try? HostAndPort("\(text.urlHost):\(port)"))
        else {
            throw Fault(
                tr(
                    "write it as \(isOutgoing ? "smtps://HOST, smtp://HOST" : "imaps://HOST, imap://HOST, pop3s://HOST, pop3://HOST"), with USER@ and :PORT if need be"
                ))
        }
        self.scheme = scheme
        self.address = address
        user = text.urlCredentials?.user
    }

    package var description: String { "\(scheme)://\(user.map { $0.percentEncoded + "@" } ?? "")\(address)" }
}
