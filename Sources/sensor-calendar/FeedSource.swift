import Bus
import Daemon
import HTTP
import ICalendar
import Text

/// An ICS file at a URL. The URL may be the calendar's password, so only its host is ever shown.
final class FeedSource: CalendarSource {
    let interval = Span.minutes(15)
    private let plan: CalendarPlan
    private let client: HTTPClient

    init(_ plan: CalendarPlan, on loop: EventLoop) {
        self.plan = plan
        client = HTTPClient(on: loop)
    }

    func load(_ span: Interval, completion: @escaping (Result<CalendarContent, any Error>) -> Void) {
        let request = Request(plan.address.fetchableURL, timeout: plan.timeout, limit: ICalendar.maximumBytes)
        client.send(request) { [plan] result in
            completion(
                Result {
                    let response = try result.get()
                    guard response.isSuccess else { throw response.setback(from: request.host) }
                    var calendar = plan.makeReader(span)
                    do { try calendar.add(response.body) } catch {
                        throw Fault("the reply from \(request.host): \(error)")
                    }
                    return CalendarContent(calendar)
                })
        }
    }
}

extension Response {
    func setback(from host: String) -> Setback {
        let hint =
            switch status {
            case 401, 403: "; it does not let this address or password in"
            case 404, 410: "; the address is wrong or has been reset"
            case 429: "; its rate limit is reached"
            default: ""
            }
        return Setback("\(host) answered HTTP \(status)\(hint)", wait: retryAfter ?? .zero)
    }
}

extension String {
    /// `webcal` means HTTPS, except on this machine itself, where nothing has a certificate.
    fileprivate var fetchableURL: String {
        guard let scheme = urlScheme, scheme.hasPrefix("webcal") else { return self }
        return (scheme == "webcal" && isLoopbackURL ? "http" : "https") + dropFirst(scheme.count)
    }
}
