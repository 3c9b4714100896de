import Bus
import Daemon
import HTTP
import Linux
import OAuth
import Settings
import Text

/// The addresses of calendars that take a sign-in. Each has its secret in it, and is kept with the secrets.
enum CalendarAccounts {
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
