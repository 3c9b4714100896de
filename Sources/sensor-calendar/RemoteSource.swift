import Bus
import HTTP
import Sensing
import Text

/// A calendar on a server, as the server gave it.
struct Copy: Equatable {
    var documents: [[UInt8]]
    /// Nil if the documents are the whole calendar.
    var span: Interval?
    /// The headers that ask the server whether it has changed.
    var conditions: [String: String] = [:]
    /// The documents, by their numbers, whose events make nobody busy.
    var transparent: Set<Int> = []
    /// What could not be fetched with them.
    var notes: [String] = []
}

/// One kind of calendar server.
protocol CalendarService: AnyObject {
    func fetch(_ span: Interval, since last: Copy?, completion: @escaping (Result<Copy, any Error>) -> Void)

    /// Throws if the copy is no calendar at all.
    func read(_ copy: Copy, span: Interval) throws -> CalendarContent
}

/// Fetches a calendar from a server, and keeps the last copy that could be read.
final class RemoteSource: CalendarSource {
    let interval = Span.minutes(15)
    private let service: any CalendarService
    private let store: CopyStore?

    init(_ service: any CalendarService, store: CopyStore?) {
        self.service = service
        self.store = store
    }

    func load(_ span: Interval, completion: @escaping (Result<CalendarContent, any Error>) -> Void) {
        let last = store?.load()?.copy
        service.fetch(span, since: last) { [unowned self] result in
            completion(
                Result {
                    let copy = try result.get()
                    var content = try service.read(copy, span: span)
                    do { try store?.save(copy, isChanged: copy != last) } catch {
                        content.problems.append("no copy is kept: \(error)")
                    }
                    return content
                })
        }
    }

    func lastGood(_ span: Interval) -> (content: CalendarContent, from: Instant)? {
        guard let (copy, time) = store?.load() else { return nil }
        let known = copy.span ?? span
        let shared = Interval(from: max(span.from, known.from), to: min(span.to, known.to))
        return shared.from < shared.to ? (try? service.read(copy, span: shared)).map { ($0, time) } : nil
    }
}
