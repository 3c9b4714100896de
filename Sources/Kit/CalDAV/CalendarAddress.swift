import Bus
import HTTP
import Sensing
import Text

extension String {
    /// `webcal` and `caldav` mean HTTPS, except on this machine itself, where little has a certificate.
    package var webAddress: String {
        guard let scheme = urlScheme, !scheme.hasPrefix("http") else { return self }
        return (!scheme.hasSuffix("s") && withoutCredentials.isLoopbackURL ? "http" : "https") + dropFirst(scheme.count)
    }
}

extension Response {
    /// What a calendar's server means by its status.
    package func retryableError(from host: String) -> RetryableError {
        let hint =
            switch status {
            case 401, 403: "; it does not let this address or password in"
            case 404, 410: "; the address is wrong or has been reset"
            case 429: "; its rate limit is reached"
            default: ""
            }
        return RetryableError("\(host) answered HTTP \(status)\(hint)", wait: wait)
    }
}
