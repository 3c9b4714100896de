import Bus
import CalDAV
import EventLoop
import HTTP
import ICalendar
import Sensing
import Text

/// An ICS file at a URL. The URL may be the calendar's password, so only its host is ever shown.
final class WebFeed: CalendarService {
    private let plan: CalendarPlan
    private let client: HTTPClient

    init(_ plan: CalendarPlan, on loop: EventLoop) {
        self.plan = plan
        client = HTTPClient(on: loop)
    }

    func fetch(_ span: Interval, since last: Copy?, completion: @escaping (Result<Copy, any Error>) -> Void) {
        var request = Request(plan.address.webAddress, timeout: plan.timeout, limit: ICalendar.maximumBytes)
        request.headers = last?.conditions ?? [:]
        request.headers["User-Agent"] = plan.userAgent
        client.send(request) { [request] result in
            completion(
                Result {
                    let response = try result.get()
                    if response.status == 304, let last { return last }
                    if response.status == 500, request.headers["User-Agent"] == nil {
                        let hint = "if it is a Microsoft 365 feed, set http.user-agent to a browser's"
                        throw RetryableError(
                            "\(response.retryableError(from: request.host)); \(hint)",
                            wait: response.wait)
                    }
                    guard response.isSuccess else { throw response.retryableError(from: request.host) }
                    let conditions = ["If-None-Match": "etag", "If-Modified-Since": "last-modified"]
                    return Copy(
                        documents: [response.bodyInUTF8],
                        conditions: conditions.compactMapValues { response.headers[$0] })
                })
        }
    }

    func read(_ copy: Copy, span: Interval) throws -> CalendarContent {
        var calendar = plan.makeReader(span)
        do { for document in copy.documents { try calendar.add(document) } } catch {
            throw Fault("the reply from \(plan.address.urlHost): \(error)")
        }
        return CalendarContent(calendar)
    }
}
