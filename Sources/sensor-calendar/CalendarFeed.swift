import Bus
import Daemon
import Text

/// Loads one calendar again and again.
final class CalendarFeed {
    let plan: CalendarPlan
    private(set) var status = Status(.waiting)
    private let loop: EventLoop
    /// Called after each load, with the line if it gave one.
    private let report: (CalendarFeed, Line?) -> Void
    private var source: (any CalendarSource)?
    private lazy var poller = Poller(on: loop) { [unowned self] in load() }

    init(_ plan: CalendarPlan, on loop: EventLoop, report: @escaping (CalendarFeed, Line?) -> Void) {
        self.plan = plan
        self.loop = loop
        self.report = report
        poller.restart()
    }

    func refresh() { poller.wake() }

    private func load() {
        let span = plan.span(around: Timestamp.now.instant)
        do {
            let source = try self.source ?? plan.makeSource(on: loop) { [unowned self] in poller.restart() }
            self.source = source
            source.load(span) { [unowned self, interval = source.interval] in finish($0, span: span, nextIn: interval) }
        } catch {
            finish(.failure(error), span: span, nextIn: .zero)
        }
    }

    private func finish(_ result: Result<CalendarContent, any Error>, span: Interval, nextIn interval: Span) {
        switch result {
        case .success(let content):
            let (line, problems) = plan.line(from: content, span: span)
            let more = problems.count > 3 ? ["\(problems.count - 3) more are left out"] : []
            status = Status(
                .ok, ([content.events.count.counting("event")] + problems.prefix(3) + more).joined(separator: ", "))
            poller.succeeded(nextIn: interval)
            report(self, line)
        case .failure(let error):
            status = poller.failed(error)
            report(self, nil)
        }
    }
}
