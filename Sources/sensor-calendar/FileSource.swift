import Bus
import EventLoop
import ICalendar
import Linux

/// An ICS file, or a folder of them as vdirsyncer keeps it.
final class FileSource: CalendarSource {
    /// Only to move the span on: changes are seen at once.
    let interval = Span.hours(12)
    private let plan: CalendarPlan
    private let loop: EventLoop
    private let changed: () -> Void
    private var watch: PathWatch?

    init(_ plan: CalendarPlan, on loop: EventLoop, changed: @escaping () -> Void) {
        self.plan = plan
        self.loop = loop
        self.changed = changed
    }

    func load(_ span: Interval, completion: (Result<CalendarContent, any Error>) -> Void) {
        completion(Result { try read(span) })
    }

    /// The evaluator still has the last reading, and the file is read again as soon as it changes.
    func lastGood(_ span: Interval) -> (content: CalendarContent, from: Instant)? { nil }

    private func read(_ span: Interval) throws -> CalendarContent {
        let path = plan.address
        let isFolder = Files.isFolder(path)
        let folders =
            try [path] + (isFolder ? Files.names(in: path).map { "\(path)/\($0)" }.filter(Files.isFolder) : [])
        var calendar = plan.makeReader(span)
        do {
            watch = try PathWatch(folders, on: loop, changed)
        } catch {
            calendar.note("changes are seen only every \(interval.spoken): \(error)")
        }
        guard isFolder else {
            let bytes = try Files.bytes(at: path, limit: ICalendar.maximumBytes)
            do { try calendar.add(bytes) } catch { throw Fault("\(path): \(error)") }
            return CalendarContent(calendar)
        }
        for folder in folders {
            for name in try Files.names(in: folder) where name.lowercased().hasSuffix(".ics") {
                do { try calendar.add(Files.bytes(at: "\(folder)/\(name)", limit: ICalendar.maximumBytes)) } catch {
                    calendar.note("the file \(name) is left out: \(error)")
                }
            }
        }
        return CalendarContent(calendar)
    }
}
