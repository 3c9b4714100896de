import Bus
import CalDAV
import EventLoop
import ICalendar
import Linux
import Text

/// The events of a CalDAV calendar, or of all the calendars of an account.
final class CalDAVCalendar: CalendarService {
    private let plan: CalendarPlan
    private let client: DAVClient

    init(_ plan: CalendarPlan, on loop: EventLoop) {
        self.plan = plan
        client = DAVClient(address: plan.address, timeout: plan.timeout, limit: ICalendar.maximumBytes, on: loop)
    }

    func fetch(_ span: Interval, since last: Copy?, completion: @escaping (Result<Copy, any Error>) -> Void) {
        client.findCalendars(holding: "VEVENT") { [unowned self] calendars in
            switch calendars {
            case .success(let all):
                var copy = Copy(documents: [], span: span)
                if !all.contains(where: { $0.holds("VEVENT") }) { copy.notes = [CalendarContent.taskListAdvice] }
                query(all[...], adding: copy, completion: completion)
            case .failure(let error): completion(.failure(error))
            }
        }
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

    /// Series come unexpanded, since not every server can expand them.
    private func query(
        _ calendars: ArraySlice<DAVResource>, adding copy: Copy, completion: @escaping DAVClient.Completion<Copy>
    ) {
        guard let calendar = calendars.first, let span = copy.span else { return completion(.success(copy)) }
        // A server reads all-day and floating times in a zone of its own.
        let start = (span.from - .days(1)).compact
        let end = (span.to + .days(1)).compact
        let body = """
            <C:calendar-query \(DAVClient.namespaces)><prop><C:calendar-data/></prop><C:filter>\
            <C:comp-filter name="VCALENDAR"><C:comp-filter name="VEVENT"><C:time-range start="\(start)" end="\(end)"/>\
            </C:comp-filter></C:comp-filter></C:filter></C:calendar-query>
            """
        client.ask("REPORT", calendar.url, depth: 1, body) { [unowned self] result in
            var copy = copy
            do {
                for text in try result.get().compactMap({ $0.text(of: "calendar-data") }) {
                    if calendar.isTransparent { copy.transparent.insert(copy.documents.count) }
                    copy.documents.append(Array(text.utf8))
                }
            } catch is DAVClient.Forbidden where copy.notes.count + 1 < calendars.endIndex {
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
}
