import Bus
import Client
import HTTP
import Linux
import MIME
import OAuth
import Settings
import Text

/// The one account, and how to get into it.
package struct MailAccount: Sendable, Equatable {
    enum Key: Sendable {
        case password(String)
        case bearer(String)
    }

    package let address: String
    package let incoming: MailServer
    package let outgoing: MailServer
    package var signIn = MailSignIn.password
    /// The password, or OAuth's refresh token.
    package var secret = ""
    /// A program, with its arguments, whose first line of output is the password.
    package var passwordCommand: String?
    package var authority: String?
    private var name: String?
    private(set) var signature: String?
    /// The names that the user has given, where the server's own are not to be used.
    private(set) var folders: [MailFolder: String] = [:]
    private(set) var timeout = Span.seconds(20)

    package init(address: String, incoming: MailServer, outgoing: MailServer, config: Config) throws {
        self.address = address
        self.incoming = incoming
        self.outgoing = outgoing
        authority = try config.optional(.mailAuthority) ?? Environment.value("SSL_CERT_FILE")
        timeout = try config.value(.httpTimeout)
    }

    package init?(_ config: Config) throws {
        guard let address = try config.optional(.mailAddress) else { return nil }
        try self.init(
            address: address, incoming: config.value(.incoming), outgoing: config.value(.outgoing), config: config)
        signIn = try config.value(.mailSignIn)
        passwordCommand = try signIn == .password ? config.optional(.passwordCommand) : nil
        secret = try passwordCommand == nil ? config.value(.mailPassword) : ""
        name = try config.optional(.senderName)
        signature = try config.optional(.signature)
        for folder in MailFolder.allCases { folders[folder] = try config.optional(.name(of: folder)) }
    }

    var sender: Draft.Sender { (address, name) }

    /// These put a copy of what is sent in Sent, though not always before it is looked for.
    var filesRepliesItself: Bool {
        isIMAP && (folders[.sent]?.lowercased() == "off" || outgoing.isOf("gmail.com", "office365.com", "outlook.com"))
    }

    func newMessageID() -> String {
        "\(Line.newID())\(Line.newID())@\(address.split(separator: "@").last?.filter(\.isASCII) ?? "")"
    }

    package var isIMAP: Bool { incoming.scheme.hasPrefix("imap") }

    /// Tries both servers, and keeps the settings if the inbox can be read. Gives a warning if no reply can be sent.
    package func adopt(in session: Session) throws -> String? {
        let key = try key(keepingNewGrant: false)
        let wire = try MailConnection.open(incoming, of: self, key: key)
        if isIMAP { _ = try IMAPMailbox(wire) }
        var warning: String?
        do { _ = try MailConnection.open(outgoing, of: self, key: key) } catch let denial as Denial {
            warning = tr("You can read and delete, but not yet reply: \(denial)")
        }
        let values: [(any AnySetting, String?)] = [
            (Setting.mailPassword, passwordCommand == nil ? secret : nil), (Setting.passwordCommand, passwordCommand),
            (Setting.incoming, "\(incoming)"), (Setting.outgoing, "\(outgoing)"),
            (Setting.mailSignIn, signIn.rawValue),
            (Setting.mailAuthority, authority == Environment.value("SSL_CERT_FILE") ? nil : authority),
            (Setting.mailAddress, address),
        ]
        for (setting, value) in values { try session.store(value, as: setting.key, isSecret: setting.isSecret) }
        return warning
    }

    /// Copies of replies that are kept only here stay.
    package static func forget(in session: Session) throws {
        let settings: [any AnySetting] = [
            Setting.mailAddress, Setting.mailPassword, Setting.incoming, Setting.outgoing, Setting.mailSignIn,
            Setting.mailAuthority, Setting.passwordCommand,
        ]
        for setting in settings { try session.store(nil, as: setting.key, isSecret: setting.isSecret) }
        try MailFiles(of: nil).clear()
    }

    /// Has the user allow it in a browser.
    package mutating func authorize(config: Config, open: (String) throws -> Void) throws {
        let outlook = ["IMAP.AccessAsUser.All", "POP.AccessAsUser.All", "SMTP.Send"].map {
            "https://outlook.office.com/" + $0
        }
        let scope =
            signIn == .google ? "https://mail.google.com/" : (outlook + ["offline_access"]).joined(separator: " ")
        guard let token = try client(config).signIn(scope: scope, extras: [("login_hint", address)], open: open).refresh
        else { throw Fault(tr("no lasting access was given")) }
        secret = token
    }

    func key(keepingNewGrant: Bool = true) throws -> Key {
        guard signIn != .password else { return try .password(passwordCommand.map(Self.password(from:)) ?? secret) }
        let session = Session(bus: nil)
        let client = try client(session.config())
        do {
            let tokens = try client.tokens(in: HTTPClient.fetch(client.request(refreshing: secret)))
            // Microsoft's lasts only if each new one is taken.
            if keepingNewGrant, let new = tokens.refresh, new != secret {
                try session.store(new, as: Setting.mailPassword.key, isSecret: true)
            }
            return .bearer(tokens.access)
        } catch let dead as OAuthClient.DeadGrant {
            throw Denial(description: tr("\(dead); run \"opp mail setup\" again"))
        }
    }

    /// It runs outside the unit's sandbox, where it can reach the user's keyring.
    private static func password(from command: String) throws -> String {
        let words = try Setting.command.read(command)
        guard let program = words[0].contains("/") ? words[0] : Programs.find(words[0]) else {
            throw Fault(tr("\(words[0]) is not a program that can be run"))
        }
        let whole = Programs.unconfined(
            [program] + words.dropFirst(), flags: ["--pipe", "--property=RuntimeMaxSec=120"])
        let output = try Programs.output(of: whole[0], Array(whole.dropFirst()))
        guard let password = String(savedAs: output).lines.first, !password.isEmpty else {
            throw Fault(tr("\(words[0]) gave no password"))
        }
        return String(password)
    }

    private func client(_ config: Config) throws -> OAuthClient {
        guard signIn == .microsoft else { return try OAuthClient(google: config) }
        guard let id = try config.optional(.microsoftClient) else {
            throw Fault(tr("Microsoft needs an app registration of your own; set its id as microsoft.client-id"))
        }
        let base = try config.optional(.microsoftURL) ?? "https://login.microsoftonline.com/common/oauth2/v2.0"
        return OAuthClient(
            id: id, secret: nil, authorizeURL: base + "/authorize", tokenURL: base + "/token", timeout: timeout)
    }
}
