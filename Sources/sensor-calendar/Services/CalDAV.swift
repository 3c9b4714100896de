import Bus
import EventLoop
import HTTP
import ICalendar
import Linux
import Sensing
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

        /// A calendar that someone has shared with the user, or one that they have said never makes them busy.
        var isTransparent: Bool { element.first("schedule-calendar-transp")?.first("transparent") != nil }

        func link(_ property: String) -> String? {
            element.first(property)?.first("href").flatMap { $0.text.trimmed.url(relativeTo: url) }
        }
    }

    /// What answers at an address is a web page, or takes no WebDAV requests.
    private struct NotCalDAV: Error, CustomStringConvertible {
        let description: String
    }

    private struct Forbidden: Error, CustomStringConvertible {
        let description: String
    }

    private static let calendarLimit = 100
    private static let namespaces = #"xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav""#
    private static let properties = """
        <propfind \(namespaces)><prop><resourcetype/><current-user-principal/><C:calendar-home-set/>\
        <C:supported-calendar-component-set/><C:schedule-calendar-transp/></prop></propfind>
        """

    private let plan: CalendarPlan
    private let client: HTTPClient
    /// Whether the server has asked for Digest authentication, as Baïkal does.
    private var wantsDigest = false

    init(_ plan: CalendarPlan, on loop: EventLoop) {
        self.plan = plan
        client = HTTPClient(on: loop)
    }

    func fetch(_ span: Interval, since last: Copy?, completion: @escaping (Result<Copy, any Error>) -> Void) {
        let start = plan.webAddress.withoutCredentials
        // A server that is installed in a folder has its well-known address there, or at the host's root.
        let inFolder = ".well-known/caldav".url(relativeTo: start.hasSuffix("/") ? start : start + "/")
        let atRoot = "/.well-known/caldav".url(relativeTo: start)
        let others = inFolder == atRoot ? [atRoot] : [inFolder, atRoot]
        discover(from: start, steps: 3) { [unowned self] found in
            discover(fromAnyOf: others.compactMap { $0 }, after: found) { [unowned self] calendars in
                switch calendars {
                case .success(let all):
                    var copy = Copy(documents: [], span: span)
                    if !all.contains(where: \.holdsEvents) { copy.notes = [CalendarContent.taskListAdvice] }
                    query(all[...], adding: copy, completion: completion)
                case .failure(let error): completion(.failure(error))
                }
            }
        }
    }

    /// Tries other addresses after a failure. If none works, it is the first failure that is told.
    private func discover(
        fromAnyOf urls: [String], after found: Result<[Resource], any Error>,
        completion: @escaping Completion<[Resource]>
    ) {

        guard case .failure(let error) = found, let url = urls.first, mayLookElsewhere(after: error) else {
            return completion(found)
        }
        discover(from: url, steps: 3) { [unowned self] other in
            if case .success = other { return completion(other) }
            discover(fromAnyOf: Array(urls.dropFirst()), after: found, completion: completion)
        }
    }

    /// An address with a path may be one calendar's. If that is refused or gone, the whole account must not take its place.
    private func mayLookElsewhere(after error: any Error) -> Bool {
        plan.webAddress.urlPath.count <= 1 || error is NotCalDAV
    }

    func read(_ copy: Copy, span: Interval) throws -> CalendarContent {
        var own = plan.makeReader(span)
        var others = plan.makeReader(span)
        for (index, document) in copy.documents.enumerated() {
            do {
                if copy.transparent.contains(index) { try others.add(document) } else { try own.add(document) }
            } catch {
                own.note("an event is left out: \(error)")
            }
        }
        var content = CalendarContent(own)
        content.problems += others.problems + copy.notes
        for var event in others.events {
            event.isBusy = false
            content.events.append(event)
        }
        return content
    }

    /// Goes from an address to its principal, from there to the home of its calendars, and lists those.
    private func discover(from url: String, steps: Int, completion: @escaping Completion<[Resource]>) {
        ask("PROPFIND", url, depth: 0, Self.properties) { [unowned self] result in
            let resources: [Resource]
            do { resources = try result.get() } catch { return completion(.failure(error)) }
            let nothing = Fault("\(url.urlHost) has no calendar for this user at this address")
            guard let here = resources.first else { return completion(.failure(nothing)) }
            if here.isCalendar { return completion(.success([here])) }
            let home = here.link("calendar-home-set")
            if home == nil, steps > 0, let principal = here.link("current-user-principal"), principal != here.url {
                return discover(from: principal, steps: steps - 1, completion: completion)
            }
            ask("PROPFIND", home ?? here.url, depth: 1, Self.properties) { result in
                completion(
                    Result {
                        let calendars = try result.get().filter(\.holdsEvents).sorted { $0.url < $1.url }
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
    private func query(_ calendars: ArraySlice<Resource>, adding copy: Copy, completion: @escaping Completion<Copy>) {
        guard let calendar = calendars.first, let span = copy.span else { return completion(.success(copy)) }
        // A server reads all-day and floating times in a zone of its own.
        let start = (span.from - .days(1)).compact
        let end = (span.to + .days(1)).compact
        let body = """
            <C:calendar-query \(Self.namespaces)><prop><C:calendar-data/></prop><C:filter>\
            <C:comp-filter name="VCALENDAR"><C:comp-filter name="VEVENT"><C:time-range start="\(start)" end="\(end)"/>\
            </C:comp-filter></C:comp-filter></C:filter></C:calendar-query>
            """
        ask("REPORT", calendar.url, depth: 1, body) { [unowned self] result in
            var copy = copy
            do {
                for text in try result.get().compactMap({ $0.element.first("calendar-data")?.text }) where !text.isEmpty
                {
                    if calendar.isTransparent { copy.transparent.insert(copy.documents.count) }
                    copy.documents.append(Array(text.utf8))
                }
            } catch is Forbidden where copy.notes.count + 1 < calendars.endIndex {
                // The account let us in, so this is a calendar that is listed and may not be read. Unless all are, it goes on.
                copy.notes.append(
                    "the calendar \(calendar.url.lastPathPart.percentDecoded.shortened(to: 60)) may not be read")
            } catch {
                return completion(.failure(error))
            }
            guard copy.documents.reduce(0, { $0 + $1.count }) <= ICalendar.maximumBytes else {
                return completion(
                    .failure(Fault("its calendars are larger than the limit of \(Files.size(ICalendar.maximumBytes))")))
            }
            query(calendars.dropFirst(), adding: copy, completion: completion)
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
        request.usesDigest = wantsDigest
        request.headers = ["Depth": String(depth), "Content-Type": "application/xml; charset=utf-8"]
        client.send(request) { [unowned self] result in
            // libcurl does not carry a password to another host, which is where discovery often leads.
            if mayFollow, let moved = try? result.get(), moved.status == 401, moved.url.urlHost != url.urlHost {
                return ask(method, moved.url, depth: depth, body, mayFollow: false, completion: completion)
            }
            if !wantsDigest, let refusal = try? result.get(), refusal.status == 401,
                refusal.headers["www-authenticate"]?.lowercased().contains("digest ") == true
            {
                wantsDigest = true
                return ask(method, url, depth: depth, body, mayFollow: mayFollow, completion: completion)
            }
            completion(Result { try Self.resources(in: result.get()) })
        }
    }

    private static func resources(in response: Response) throws -> [Resource] {
        let host = response.url.urlHost
        let failure = response.retryableError(from: host)
        switch response.status {
        case 200..<300: break
        case 401:
            throw RetryableError(
                "\(failure); iCloud, Fastmail and accounts with two factors need an app password", wait: failure.wait)
        case 403: throw Forbidden(description: "\(failure)")
        case 405, 501: throw NotCalDAV(description: "\(failure); it takes no CalDAV requests at this address")
        default: throw failure
        }
        guard let root = try? XMLElement.parse(response.body), root.name == "multistatus" else {
            throw NotCalDAV(
                description: "\(host) does not answer as a CalDAV server does; perhaps it sent a page to sign in on")
        }
        return root.children.compactMap { element in
            let href = element.children.first { $0.name == "href" }?.text.trimmed
            return href.flatMap { $0.url(relativeTo: response.url) }.map {
                Resource(url: $0, element: element)
            }
        }
    }
}
