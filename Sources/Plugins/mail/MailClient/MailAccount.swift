import Bus
import Client
import HTTP
import Linux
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
    package var authority: String?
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
        secret = try config.value(.mailPassword)
    }

    package var isIMAP: Bool { incoming.scheme.hasPrefix("imap") }

    /// Tries both servers, and keeps the settings only if both let it in.
    package func adopt(in session: Session) throws {
        let key = try key(keepingNewGrant: false)
        for server in [incoming, outgoing] { _ = try MailConnection(server, of: self, key: key) }
        let values: [(any AnySetting, String?)] = [
            (Setting.mailPassword, secret), (Setting.incoming, "\(incoming)"), (Setting.outgoing, "\(outgoing)"),
            (Setting.mailSignIn, signIn.rawValue),
            (Setting.mailAuthority, authority == Environment.value("SSL_CERT_FILE") ? nil : authority),
            (Setting.mailAddress, address),
        ]
        for (setting, value) in values { try session.store(value, as: setting.key, isSecret: setting.isSecret) }
    }

    /// Copies of replies that are kept only here stay.
    package static func forget(in session: Session) throws {
        let settings: [any AnySetting] = [
            Setting.mailAddress, Setting.mailPassword, Setting.incoming, Setting.outgoing, Setting.mailSignIn,
            Setting.mailAuthority,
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
        guard signIn != .password else { return .password(secret) }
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

/// The server does not let the user in. Trying again soon could get the account locked.
package struct Denial: Error, CustomStringConvertible {
    package let description: String
}
