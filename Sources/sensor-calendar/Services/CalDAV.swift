import Bus
import EventLoop
import HTTP
import ICalendar
import Linux
import Text
import XML

/// A CalDAV calendar, or all the calendars of an account, which are found from any address on its server.
final class CalDAV: CalendarService {
    private typealias Completion<Value> = (Result<Value, any Error>) -> Void

    /// One `response` of a multistatus reply.
    private struct Resource {
        let url: String
        let element: XMLElement

        var isCalendar: Bool { element.first("resourcetype")?.first("calendar") != nil }

        /// A list of tasks is a calendar too.
        var holdsEvents: Bool {
            let kinds = element.all("comp").compactMap { $0.attributes["name"] }
            return isCalendar && (kinds.isEmpty || kinds.contains("VEVENT"))
        }

        func link(_ property: String) -> String? {
            element.first(property)?.first("href").flatMap { $0.text.trimmed.url(relativeTo: url) }
        }
    }

    private static let calendarLimit = 100
    private static let namespaces = #"xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav""#
    private static let properties = """
        <propfind \(namespaces)><prop><resourcetype/><current-user-principal/><C:calendar-home-set/>\
        <C:supported-calendar-component-set/></prop></propfind>
        """

    private let plan: CalendarPlan
    private let client: HTTPClient

    init(_ plan: CalendarPlan, on loop: EventLoop) {
        self.plan = plan
        client = HTTPClient(on: loop)
    }

    func fetch(_ span: Interval, since last: Copy?, completion: @escaping (Result<Copy, any Error>) -> Void) {
        let start = plan.webAddress.withoutCredentials
        discover(from: start, steps: 3) { [unowned self] found in
            guard case .failure = found, let usual = "/.well-known/caldav".url(relativeTo: start),
                start.urlPath.count <= 1
            else { return query(found, span: span, completion: completion) }
            discover(from: usual, steps: 3) { [unowned self] second in
                query((try? second.get()) == nil ? found : second, span: span, completion: completion)
            }
        }
    }

    func read(_ copy: Copy, span: Interval) throws -> CalendarContent {
        var calendar = plan.makeReader(span)
        for document in copy.documents {
            do { try calendar.add(document) } catch { calendar.note("an event is left out: \(error)") }
        }
        return CalendarContent(calendar)
    }

    /// Goes from an address to its principal, from there to the home of its calendars, and lists those.
    private func discover(from url: String, steps: Int, completion: @escaping Completion<[String]>) {
        ask("PROPFIND", url, depth: 0, Self.properties) { [unowned self] result in
            let resources: [Resource]
            do { resources = try result.get() } catch { return completion(.failure(error)) }
            let nothing = Fault("\(url.urlHost) has no calendar for this user at this address")
            guard let here = resources.first else { return completion(.failure(nothing)) }
            if here.isCalendar { return completion(.success([here.url])) }
            let home = here.link("calendar-home-set")
            if home == nil, steps > 0, let principal = here.link("current-user-principal"), principal != here.url {
                return discover(from: principal, steps: steps - 1, completion: completion)
            }
            ask("PROPFIND", home ?? here.url, depth: 1, Self.properties) { result in
                completion(
                    Result {
                        let calendars = try result.get().filter(\.holdsEvents).map(\.url).sorted()
                        guard !calendars.isEmpty else { throw nothing }
                        guard calendars.count <= Self.calendarLimit else {
                            throw Fault(
                                "the account has over \(Self.calendarLimit) calendars; add those you need by their URLs"
                            )
                        }
                        return calendars
                    })
            }
        }
    }

    /// Series come unexpanded, since not every server can expand them.
    private func query(
        _ calendars: Result<[String], any Error>, span: Interval, found: [[UInt8]] = [],
        completion: @escaping Completion<Copy>
    ) {
        guard case .success(let urls) = calendars, let url = urls.first else {
            return completion(calendars.map { _ in Copy(documents: found, span: span) })
        }
        // A server reads all-day and floating times in a zone of its own.
        let start = (span.from - .days(1)).compact
        let end = (span.to + .days(1)).compact
        let body = """
            <C:calendar-query \(Self.namespaces)><prop><C:calendar-data/></prop><C:filter>\
            <C:comp-filter name="VCALENDAR"><C:comp-filter name="VEVENT"><C:time-range start="\(start)" end="\(end)"/>\
            </C:comp-filter></C:comp-filter></C:filter></C:calendar-query>
            """
        ask("REPORT", url, depth: 1, body) { [unowned self] result in
            let texts = (try? result.get())?.compactMap { $0.element.first("calendar-data")?.text } ?? []
            let all = found + texts.filter { !$0.isEmpty }.map { Array($0.utf8) }
            guard all.reduce(0, { $0 + $1.count }) <= ICalendar.maximumBytes else {
                return completion(
                    .failure(Fault("its calendars are larger than the limit of \(Files.size(ICalendar.maximumBytes))")))
            }
            query(result.map { _ in Array(urls.dropFirst()) }, span: span, found: all, completion: completion)
        }
    }

    private func ask(
        _ method: String, _ url: String, depth: Int, _ body: String, mayFollow: Bool = true,
        completion: @escaping Completion<[Resource]>
    ) {
        guard url.urlScheme == "https" || (url.isLoopbackURL && plan.address.isLoopbackURL) else {
            return completion(
                .failure(Fault("\(url.urlHost) is not reached by https, so it is not given the password")))
        }
        var request = Request(url, timeout: plan.timeout, limit: ICalendar.maximumBytes)
        request.method = method
        request.body = body
        request.credentials = plan.address.urlCredentials
        request.headers = ["Depth": String(depth), "Content-Type": "application/xml; charset=utf-8"]
        client.send(request) { [unowned self] result in
            // libcurl does not carry a password to another host, which is where discovery often leads.
            if mayFollow, let moved = try? result.get(), moved.status == 401, moved.url.urlHost != url.urlHost {
                return ask(method, moved.url, depth: depth, body, mayFollow: false, completion: completion)
            }
            completion(Result { try Self.resources(in: result.get()) })
        }
    }

    private static func resources(in response: Response) throws -> [Resource] {
        let host = response.url.urlHost
        guard response.isSuccess else { throw response.retryableError(from: host) }
        guard let root = try? XMLElement.parse(response.body), root.name == "multistatus" else {
            throw Fault("\(host) does not answer as a CalDAV server does; perhaps it sent a page to sign in on")
        }
        return root.children.compactMap { element in
            let href = element.children.first { $0.name == "href" }?.text.trimmed
            return href.flatMap { $0.url(relativeTo: response.url) }.map {
                Resource(url: $0, element: element)
            }
        }
    }
}
