import Bus
import Notation
import Text

/// A mail server. The schemes without an `s` start in the clear and must go over to TLS.
package struct MailServer: Sendable, Equatable, CustomStringConvertible {
    private static let ports = ["imaps": 993, "imap": 143, "pop3s": 995, "pop3": 110, "smtps": 465, "smtp": 587]

    package let scheme: String
    package let address: HostAndPort
    /// Nil means the mail address.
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

package enum MailSignIn: String, Keyword { case password, google, microsoft }

extension Setting<MailServer> {
    package static let incoming = Self("mail.incoming", tr("your IMAP or POP3 server")) {
        try MailServer($0, isOutgoing: false)
    }
    package static let outgoing = Self("mail.outgoing", tr("your SMTP server")) { try MailServer($0, isOutgoing: true) }
}

extension Setting<MailSignIn> {
    package static let mailSignIn = Self(
        "mail.sign-in", MailSignIn.choices, default: "password", read: MailSignIn.init(typed:))
}

extension Setting<HostAndPort> {
    package static let mailDNS = Self(
        "mail.dns", tr("a name server to ask, if not the system's"), read: HostAndPort.init)
}

extension Setting<String> {
    package static let mailAddress = Self("mail.address", tr("your mail address")) { text in
        guard text.isMailAddress else { throw text.json.isNot(tr("a mail address")) }
        return text
    }
    package static let mailPassword = Self("mail.password", tr("your password there"), isSecret: true) { $0 }
    package static let mailAuthority = Self(
        "mail.ca", tr("a file of certificates to trust for it"), read: Literal.path)
    package static let autoconfig = url("mail.autoconfig", tr("the one base URL to ask for a domain's servers"))
    package static let microsoftClient = Self("microsoft.client-id", tr("your OAuth client at Microsoft")) { $0 }
    package static let microsoftURL = url("microsoft.url", tr("Microsoft's sign-in URL, if not its usual one"))
}
