import Bus
import CalDAV
import EventLoop
import HTTP
import ICalendar
import Text

/// The task lists of a CalDAV account. Each call waits for its answer.
final class ServerStore: TaskStore {
    private static let mostInRequest = 200

    private let loop: EventLoop
    private let client: DAVClient

    init(address: String, timeout: Span) throws {
        loop = try EventLoop()
        client = DAVClient(address: address, timeout: timeout, limit: ICalendar.maximumBytes, on: loop)
    }

    private func wait<Value>(for start: (@escaping DAVClient.Completion<Value>) -> Void) throws -> Value {
        var outcome: Result<Value, any Error>?
        start { outcome = $0 }
        try loop.run(until: { outcome != nil })
        guard let outcome else { throw Fault(tr("the sync was interrupted")) }
        return try outcome.get()
    }

    func lists() throws -> [TaskList] {
        let calendars = try wait { client.findCalendars(holding: "VTODO", completion: $0) }
        guard calendars.contains(where: { $0.holds("VTODO") }) else {
            throw Fault(tr("that calendar holds events, and no tasks"))
        }
        return calendars.map { calendar in
            let address = calendar.url.hasSuffix("/") ? calendar.url : calendar.url + "/"
            return TaskList(
                address: address,
                name: calendar.text(of: "displayname")?.trimmed
                    ?? String(address.dropLast()).lastPathPart.percentDecoded)
        }
    }

    func versions(in list: TaskList) throws -> [String: String] {
        let body = """
            <C:calendar-query \(DAVClient.namespaces)><prop><getetag/></prop><C:filter><C:comp-filter name="VCALENDAR">\
            <C:comp-filter name="VTODO"/></C:comp-filter></C:filter></C:calendar-query>
            """
        let resources = try wait { client.ask("REPORT", list.address, depth: 1, body, completion: $0) }
        // A file with no ETag is still there, and is fetched each time.
        let pairs = resources.filter { !$0.url.hasSuffix("/") }.map { ($0.url, $0.text(of: "getetag")?.trimmed ?? "") }
        return Dictionary(pairs) { first, _ in first }
    }

    func fetch(_ addresses: [String], in list: TaskList) throws -> [StoredTask] {
        try stride(from: 0, to: addresses.count, by: Self.mostInRequest).flatMap { start -> [StoredTask] in
            let links = addresses.dropFirst(start).prefix(Self.mostInRequest).map {
                "<href>\(String($0.urlPath).escapedAsMarkup)</href>"
            }
            let body =
                "<C:calendar-multiget \(DAVClient.namespaces)><prop><getetag/><C:calendar-data/></prop>\(links.joined())</C:calendar-multiget>"
            return try wait { client.ask("REPORT", list.address, depth: 1, body, completion: $0) }.compactMap {
                resource -> StoredTask? in
                guard let version = resource.text(of: "getetag")?.trimmed, let text = resource.text(of: "calendar-data")
                else { return nil }
                return StoredTask(address: resource.url, version: version, text: text)
            }
        }
    }

    func write(_ text: String, to address: String, replacing version: String?) throws -> Bool {
        let headers = [
            version == nil ? "If-None-Match" : "If-Match": version ?? "*",
            "Content-Type": "text/calendar; charset=utf-8",
        ]
        return try isDone(wait { client.send("PUT", address, headers: headers, body: text, completion: $0) })
    }

    func remove(_ address: String, version: String) throws -> Bool {
        let response = try wait {
            client.send("DELETE", address, headers: ["If-Match": version], body: nil, completion: $0)
        }
        return try response.status == 404 || isDone(response)
    }

    private func isDone(_ response: Response) throws -> Bool {
        switch response.status {
        case 200..<300: return true
        case 412: return false
        case 400, 403, 404, 405, 409, 413, 415:
            throw Refusal(description: tr("the server does not take the change (HTTP \(response.status))"))
        default: throw response.retryableError(from: response.url.urlHost)
        }
    }
}
