import Bus
import Notation
import Settings
import Text

package enum MailSignIn: String, Keyword {
    case password, google, microsoft
}

extension Setting<MailServer> {
    package static let incoming = Self(declared: "mail.incoming") { try MailServer($0, isOutgoing: false) }
    package static let outgoing = Self(declared: "mail.outgoing") { try MailServer($0, isOutgoing: true) }
}

extension Setting<MailSignIn> {
    package static let mailSignIn = Self(declared: "mail.sign-in", read: MailSignIn.init(typed:))
}

extension Setting<Bool> {
    package static let mailReminders = Self(declared: "mail.remind", read: Literal.flag)
}

extension Setting<HostAndPort> {
    package static let mailDNS = Self(declared: "mail.dns", read: HostAndPort.init)
}

extension Setting<String> {
    package static let mailAddress = Self(declared: "mail.address") { text in
        guard text.isMailAddress else { throw text.json.isNot(tr("a mail address")) }
        return text
    }
    package static let mailPassword = Self(declared: "mail.password") { $0 }
    package static let passwordCommand = Self(declared: "mail.password-command") { $0 }
    static let senderName = Self(declared: "mail.name") { $0 }
    static let signature = Self(declared: "mail.signature") { $0.replacing("\\n", with: "\n") }
    static func name(of folder: MailFolder) -> Self { Self(declared: "mail." + folder.rawValue) { $0 } }
    package static let mailAuthority = Self(declared: "mail.ca", read: Literal.path)
    package static let autoconfig = Self(declared: "mail.autoconfig", read: Literal.url)
    package static let microsoftClient = Self(declared: "microsoft.client-id") { $0 }
    package static let microsoftURL = Self(declared: "microsoft.url", read: Literal.url)
}
