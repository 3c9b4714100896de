import Bus
import Text

/// The server does not let the user in. Trying again soon could get the account locked.
package struct Denial: Error, CustomStringConvertible {
    package let description: String
}

/// What a server has said while libcurl was signing in to it.
final class SignInTranscript {
    /// The codes of RFC 5530 and RFC 3206 for what will pass.
    private static let passingCodes = [
        "[UNAVAILABLE]", "[INUSE]", "[LIMIT]", "[SYS/TEMP]", "[IN-USE]", "[LOGIN-DELAY]",
    ]

    /// Its last refusal, without an IMAP tag.
    private(set) var refusal: String?
    /// Whether it offers a way of signing in that libcurl prefers, and that seldom works with a password.
    private(set) var offersWindowsSignIn = false

    func hear(_ text: String) {
        let line = text.trimmed
        if line.contains("GSSAPI") || line.contains("NTLM") { offersWindowsSignIn = true }
        if let match = line.firstMatch(of: #/^(?:\S+ (?:NO|BAD|BYE) |-ERR ?|(?=[45]\d\d))(.*)/#) {
            refusal = String(match.1).printable.shortened(to: 300)
        }
    }

    /// A refusal that will pass is a plain fault, which is tried again soon.
    func error(from server: MailServer) -> any Error {
        let name = server.address
        let words = refusal.map { " " + tr("It says: \($0)") } ?? ""
        let isPassing = refusal.map { $0.hasPrefix("4") || Self.passingCodes.contains(where: $0.uppercased().contains) }
        guard isPassing != true else { return Fault(tr("\(name) lets nobody in just now.") + words) }
        let hint = server.signInHint.map { "\n" + $0 } ?? ""
        return Denial(description: tr("\(name) refuses the password, or the user name") + "." + words + hint)
    }
}

extension MailServer {
    func isOf(_ domains: String...) -> Bool { domains.contains { address.host.lowercased().hasSuffix("." + $0) } }

    /// What its provider needs, where that is more than the user's usual password.
    fileprivate var signInHint: String? {
        if isOf("gmail.com", "mail.me.com", "mail.yahoo.com", "aol.com", "fastmail.com") {
            return tr("This provider needs an app password, which you make in your account's security settings.")
        }
        guard isOf("office365.com", "outlook.com") else { return nil }
        return scheme.hasPrefix("smtp")
            ? tr("Your administrator may have to switch on SMTP AUTH for your mailbox.")
            : tr("Microsoft takes no passwords. Sign in with Microsoft.")
    }
}
