import Bus
import CalDAV
import EventLoop
import HTTP
import ICalendar
import Linux
import OAuth
import Sensing
import Text
import Zones

/// A calendar through Google's API. Its address is `google://:REFRESH-TOKEN@CALENDAR-ID`.
final class GoogleCalendar: CalendarService {
    struct Access: Equatable {
        let oauth: OAuthClient
        let url: String
    }

    private typealias Completion = (Result<Copy, any Error>) -> Void
    private static let pageLimit = 100

    private let plan: CalendarPlan
    private let access: Access
    private let client: HTTPClient
    private var refreshToken: String
    private var token: (text: String, expiry: Instant)?

    init(_ plan: CalendarPlan, access: Access, on loop: EventLoop) {
        self.plan = plan
        self.access = access
        client = HTTPClient(on: loop)
        refreshToken = plan.address.urlCredentials?.password ?? ""
    }

    func fetch(_ span: Interval, since last: Copy?, completion: @escaping (Result<Copy, any Error>) -> Void) {
        fetch(page: nil, adding: Copy(documents: [], span: span), mayRefresh: true, completion: completion)
    }

    func read(_ copy: Copy, span: Interval) throws -> CalendarContent {
        var content = CalendarContent(span: span, events: [], problems: [])
        for item in try copy.documents.flatMap({ try Self.page($0).items }) {
            do {
                guard let event = try Agenda.Event(google: item, zone: plan.zone), event.start < span.to,
                    event.end >= span.from
                else { continue }
                content.events.append(event)
            } catch {
                content.problems.append(
                    "the event \((item["summary"] ?? "").description.shortened(to: 60)) is left out: \(error)")
            }
        }
        return content
    }

    private func fetch(page: String?, adding copy: Copy, mayRefresh: Bool, completion: @escaping Completion) {
        guard let token, token.expiry > Timestamp.now.instant else {
            return refresh(failing: completion) { [unowned self] in
                fetch(page: page, adding: copy, mayRefresh: mayRefresh, completion: completion)
            }
        }
        var query = [("singleEvents", "true"), ("maxResults", "2500")] + (page.map { [("pageToken", $0)] } ?? [])
        if let span = copy.span { query += [("timeMin", span.from.description), ("timeMax", span.to.description)] }
        let url = "\(access.url)/calendar/v3/calendars/\(plan.address.urlHost)/events"
        var request = Request(url, query: query, timeout: plan.timeout, limit: ICalendar.maximumBytes)
        request.headers["Authorization"] = "Bearer " + token.text
        client.send(request) { [unowned self] result in
            do {
                let response = try result.get()
                if response.status == 401 { self.token = nil }
                if response.status == 401, mayRefresh {
                    return fetch(page: page, adding: copy, mayRefresh: false, completion: completion)
                }
                guard response.isSuccess else { throw retryableError(for: response) }
                var copy = copy
                copy.documents.append(response.body)
                guard copy.documents.count <= Self.pageLimit, copy.documents.joined().count <= ICalendar.maximumBytes
                else {
                    throw Fault(
                        "Google sent more than \(Self.pageLimit) pages or \(Files.size(ICalendar.maximumBytes))")
                }
                // A page can be empty with more to come.
                guard let next = try Self.page(response.body).next else { return completion(.success(copy)) }
                fetch(page: next, adding: copy, mayRefresh: true, completion: completion)
            } catch {
                completion(.failure(error))
            }
        }
    }

    private func refresh(failing completion: @escaping Completion, then next: @escaping () -> Void) {
        client.send(access.oauth.request(refreshing: refreshToken)) { [unowned self] result in
            do {
                let tokens = try access.oauth.tokens(in: result.get())
                token = (
                    tokens.access, Timestamp.now.instant + max(.seconds(tokens.lifetime.seconds - 60), .seconds(10))
                )
                refreshToken = tokens.refresh ?? refreshToken
                next()
            } catch is OAuthClient.DeadGrant {
                completion(.failure(deadGrant))
            } catch {
                completion(.failure(error))
            }
        }
    }

    private var deadGrant: RetryableError {
        let command = "opp calendar add \(plan.name == "google" ? "" : plan.name + " ")google"
        return RetryableError(
            "Google's sign-in has expired or was revoked; run \"\(command)\" to sign in again", wait: .hours(6))
    }

    private static func page(_ body: [UInt8]) throws -> (items: [JSONObject], next: String?) {
        do {
            let page = try JSONObject(parsing: body)
            let items: [JSONObject]? =
                try page["kind"] == "calendar#events" ? page.optional("items") : page.required("items")
            return try (items ?? [], page.optional("nextPageToken"))
        } catch {
            throw Fault("Google sent a garbled reply: \(error)")
        }
    }

    private func retryableError(for response: Response) -> RetryableError {
        let error = try? JSONObject(parsing: response.body).required("error", as: JSONObject.self)
        let reason = (try? error?.required("errors", as: [JSONObject].self).first?.optional("reason")) ?? ""
        if response.status == 401 { return deadGrant }
        // Google also says "too fast" with 403.
        if response.status == 429 || reason.hasSuffix("Exceeded") {
            return RetryableError("Google's rate limit is reached", wait: response.retryAfter ?? .minutes(1))
        }
        let said =
            response.status == 404 ? "there is no such calendar" : try? error?.optional("message", as: String.self)
        return RetryableError(
            "Google answered HTTP \(response.status)\(said.map { ": " + $0.shortened(to: 300) } ?? "")",
            wait: response.wait)
    }
}

extension Agenda.Event {
    /// Nil if it is cancelled or declined.
    fileprivate init?(google item: JSONObject, zone: Zone) throws {
        let attendees: [JSONObject] = try item.optional("attendees") ?? []
        guard item["status"] != "cancelled",
            !attendees.contains(where: { $0["self"] == true && $0["responseStatus"] == "declined" })
        else { return nil }
        func time(_ key: String) throws -> (instant: Instant, isDate: Bool) {
            let field: JSONObject = try item.required(key)
            guard let date: String = try field.optional("date") else { return try (field.required("dateTime"), false) }
            return try (zone.instant(reading: Instant(json: .string(date + "T00:00:00Z")).seconds), true)
        }
        let start = try time("start")
        let end = try time("end")
        guard start.instant <= end.instant else { throw Fault("it ends before it starts") }
        // Busy is the default, also for a whole day, and is then left unsaid.
        let saysFree =
            item["transparency"] == "transparent" || ["workingLocation", "birthday"].contains(item["eventType"])
        try self.init(
            id: item.optional("id"), title: (item.optional("summary") ?? "").shortened(to: 1000), start: start.instant,
            end: end.instant, isAllDay: start.isDate, isBusy: !saysFree)
        location = try item.optional("location", as: String.self)?.shortened(to: Self.longestLocation)
    }
}
