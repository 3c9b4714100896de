import Bus
import EventLoop
import Sensing
import Text

/// Loads one calendar again and again. While that fails, its last good copy stands in.
final class CalendarFeed {
    let plan: CalendarPlan
    private(set) var status = Status(.waiting)
    private let loop: EventLoop
    private let uplink: Uplink
    private let folder: String
    /// Called after each load, with the line if it gave one.
    private let report: (Line?) -> Void
    private var source: (any CalendarSource)?
    private lazy var poller = Poller(on: loop) { [unowned self] in load() }

    init(
        _ plan: CalendarPlan, on loop: EventLoop, uplink: Uplink, copiesIn folder: String, need: SensorDemand,
        report: @escaping (Line?) -> Void
    ) {
        self.plan = plan
        self.loop = loop
        self.uplink = uplink
        self.folder = folder
        self.report = report
        follow(need)
        // Needed or not, a calendar is read once, so that the user learns whether it can be.
        poller.insist()
    }

    func refresh() { poller.wake() }

    /// Watching a file costs nothing, so only servers are spared.
    func follow(_ need: SensorDemand) {
        if plan.isRemote { poller.need = need }
    }

    func freshen(then done: @escaping (Bool) -> Void) {
        poller.fetchOnce(unlessWithin: source?.interval ?? .zero, then: done)
    }

    private func load() {
        let span = plan.span(around: Timestamp.now.instant)
        do {
            let source =
                try self.source ?? plan.makeSource(on: loop, copiesIn: folder) { [unowned self] in poller.restart() }
            self.source = source
            if plan.isRemote, let obstacle = uplink.obstacle {
                poller.hurry(after: .hours(12))
                return fallBack(obstacle, span: span)
            }
            source.load(span) { [unowned self, interval = source.interval] in finish($0, span: span, nextIn: interval) }
        } catch {
            finish(.failure(error), span: span, nextIn: .zero)
        }
    }

    private func finish(_ result: Result<CalendarContent, any Error>, span: Interval, nextIn interval: Span) {
        switch result {
        case .success(let content):
            let (line, problems) = plan.line(from: content)
            let more = problems.count > 3 ? ["\(problems.count - 3) more are left out"] : []
            status = Status(
                .ok, ([content.events.count.counting("event")] + problems.prefix(3) + more).joined(separator: ", "))
            poller.succeeded(nextIn: interval)
            report(line)
            poller.release()
        case .failure(let error):
            fallBack(poller.failed(error), span: span)
        }
    }

    private func fallBack(_ trouble: Status, span: Interval) {
        status = trouble
        defer { poller.release() }
        guard let (content, time) = source?.lastGood(span) else { return report(nil) }
        status.detail = "\(trouble.detail ?? ""); using the copy from \(plan.zone.dateAndTime(time))"
        report(plan.line(from: content).line)
    }
}
