import Bus
import EventLoop
import Sensing
import Text
import Zones

/// Loads one calendar again and again. While that fails, its last good copy stands in.
final class CalendarFeed {
    let plan: CalendarPlan
    private let loop: EventLoop
    private let uplink: Uplink
    private let folder: String
    /// Called after each load, with the line if it gave one.
    private let report: (Line?) -> Void
    private var source: (any CalendarSource)?
    private var newLine: Line?
    /// What the last load that worked found.
    private var summary: String?
    /// When the copy that stands in was loaded.
    private var copyTime: Instant?
    private(set) lazy var poller = Poller(on: loop) { [unowned self] in
        load()
    } finished: { [unowned self] in
        report(exchange(&newLine, with: nil))
    }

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

    var status: Status {
        guard var trouble = poller.trouble else { return summary.map { Status(.ok, $0) } ?? Status(.waiting) }
        if let copyTime {
            trouble.detail = "\(trouble.detail ?? ""); using the copy from \(plan.zone.dateAndTime(copyTime))"
        }
        return trouble
    }

    /// How long a reading of it counts as recent.
    var interval: Span { source?.interval ?? .zero }

    /// Watching a file costs nothing, so only servers are spared.
    func follow(_ need: SensorDemand) {
        if plan.isRemote { poller.need = need }
    }

    private func load() {
        let span = plan.span(around: Timestamp.now.instant)
        do {
            let source =
                try self.source ?? plan.makeSource(on: loop, copiesIn: folder) { [unowned self] in poller.restart() }
            self.source = source
            if plan.isRemote, let obstacle = uplink.obstacle { return fallBack(after: .blocked(obstacle), span: span) }
            source.load(span) { [unowned self] in finish($0, span: span) }
        } catch {
            finish(.failure(error), span: span)
        }
    }

    private func finish(_ result: Result<CalendarContent, any Error>, span: Interval) {
        switch result {
        case .success(let content):
            let (line, problems) = plan.line(from: content)
            let more = problems.count > 3 ? ["\(problems.count - 3) more are left out"] : []
            summary = ([content.events.count.counting("event")] + problems.prefix(3) + more).joined(separator: ", ")
            newLine = line
            poller.finish(.succeeded(nextIn: interval))
        case .failure(let error):
            fallBack(after: .failed(error), span: span)
        }
    }

    private func fallBack(after outcome: Poller.Outcome, span: Interval) {
        let copy = source?.lastGood(span)
        copyTime = copy?.from
        newLine = copy.map { plan.line(from: $0.content).line }
        poller.finish(outcome)
    }
}
