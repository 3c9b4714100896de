import Bus
import HTTP
import Text

/// Finds one calendar, or all the calendars of an account, from any address on its server.
extension DAVClient {
    private static let calendarLimit = 100
    private static let mostSteps = 3
    private static let properties = """
        <propfind \(namespaces)><prop><resourcetype/><displayname/><current-user-principal/><C:calendar-home-set/>\
        <C:supported-calendar-component-set/><C:schedule-calendar-transp/></prop></propfind>
        """

    /// Of an account, it gives those that hold `component`. The address of one calendar gives that, whatever it holds.
    package func findCalendars(holding component: String, completion: @escaping Completion<[DAVResource]>) {
        let start = address.webAddress.withoutCredentials
        // A server that is installed in a folder has its well-known address there, or at the host's root.
        let inFolder = ".well-known/caldav".url(relativeTo: start.hasSuffix("/") ? start : start + "/")
        let atRoot = "/.well-known/caldav".url(relativeTo: start)
        let others = inFolder == atRoot ? [atRoot] : [inFolder, atRoot]
        discover(component, from: start, steps: Self.mostSteps) { [unowned self] found in
            discover(component, fromAnyOf: others.compactMap { $0 }, after: found, completion: completion)
        }
    }

    /// Tries other addresses after a failure. If none works, it is the first failure that is told.
    private func discover(
        _ component: String, fromAnyOf urls: [String], after found: Result<[DAVResource], any Error>,
        completion: @escaping Completion<[DAVResource]>
    ) {
        guard case .failure(let error) = found, let url = urls.first, mayLookElsewhere(after: error) else {
            return completion(found)
        }
        discover(component, from: url, steps: Self.mostSteps) { [unowned self] other in
            if case .success = other { return completion(other) }
            discover(component, fromAnyOf: Array(urls.dropFirst()), after: found, completion: completion)
        }
    }

    /// An address with a path may be one calendar's. If that is refused or gone, the whole account must not take its place.
    private func mayLookElsewhere(after error: any Error) -> Bool { address.urlPath.count <= 1 || error is NotCalDAV }

    /// Goes from an address to its principal, from there to the home of its calendars, and lists those.
    private func discover(
        _ component: String, from url: String, steps: Int, completion: @escaping Completion<[DAVResource]>
    ) {
        ask("PROPFIND", url, depth: 0, Self.properties) { [unowned self] result in
            let resources: [DAVResource]
            do { resources = try result.get() } catch { return completion(.failure(error)) }
            let nothing = Fault(
                "\(url.urlHost) has no \(component == "VTODO" ? "list of tasks" : "calendar") for this user at this address"
            )
            guard let here = resources.first else { return completion(.failure(nothing)) }
            if here.isCalendar { return completion(.success([here])) }
            let home = here.link("calendar-home-set")
            if home == nil, steps > 0, let principal = here.link("current-user-principal"), principal != here.url {
                return discover(component, from: principal, steps: steps - 1, completion: completion)
            }
            ask("PROPFIND", home ?? here.url, depth: 1, Self.properties) { result in
                completion(
                    Result {
                        let calendars = try result.get().filter { $0.holds(component) }.sorted { $0.url < $1.url }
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
}
