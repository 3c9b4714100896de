import Bus
import Daemon
import HTTP
import OAuth
import Text

/// The addresses of calendars that take a sign-in. Each has its secret in it, and is kept with the secrets.
enum CalendarAccounts {
    static func calDAV(at server: String, user: String) throws -> String {
        let url = server.urlScheme == nil ? "https://" + server : server
        let isPlain = url.urlScheme == "http"
        guard !isPlain || url.isLoopbackURL else { throw Fault(tr("a password is sent only over https")) }
        let rest = url.withoutCredentials.drop { $0 != ":" }.dropFirst(3)
        let password = try Prompt.secret(tr("Password"))
        return
            "\(isPlain || url.urlScheme == "caldav" ? "caldav" : "caldavs")://\(user.percentEncoded):\(password.percentEncoded)@\(rest)"
    }

    static func google(calendar: String, config: Config, opensBrowser: Bool) throws -> String {
        let scope = "https://www.googleapis.com/auth/calendar.events.readonly"
        let tokens = try OAuthClient(google: config).signIn(scope: scope) { address in
            Console.complain(tr("Sign in to Google, in a browser on this machine:\n\(address)"))
            if opensBrowser { Programs.openInBrowser(address) }
        }
        guard tokens.scopes?.contains(where: { $0.contains("/auth/calendar") }) ?? true else {
            throw Fault(tr("access to the calendar was not granted; try again, and tick its box"))
        }
        guard let token = tokens.refresh else {
            throw Fault(tr("Google gave no lasting access; the OAuth client must be of the type \"Desktop app\""))
        }
        return "google://:\(token.percentEncoded)@\(calendar.percentEncoded)"
    }
}
