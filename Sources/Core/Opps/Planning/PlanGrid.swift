import Bus
import Zones

/// The days that are planned, cut into quarters of an hour.
struct PlanGrid {
    static let days = 14
    static let step = Span.minutes(15)
    static let quartersInDay = 96

    /// From now to the end of the last day.
    let span: Interval
    let today: Day
    /// One more than there are days, so that each day has its end.
    let dayStarts: [Instant]
    /// For each cell, the number of its day from today.
    private(set) var dayOfCell: [Int] = []
    /// For each cell, its number in the week, from Monday's midnight by the local clock.
    private(set) var quarterOfCell: [Int] = []
    private let first: Int

    init(from now: Instant, in zone: Zone) {
        let today = zone.day(of: now)
        let step = Self.step.seconds
        self.today = today
        dayStarts = (0...Self.days).map { zone.start(of: today.advanced(by: $0)) }
        span = Interval(from: now, to: dayStarts[Self.days])
        first = now.seconds.flooredQuotient(step) * step
        var time = Instant(seconds: first)
        for day in 0..<Self.days {
            let isEven = dayStarts[day + 1] - dayStarts[day] == .days(1)
            let date = today.advanced(by: day)
            while time < dayStarts[day + 1] {
                let clock = isEven ? (time - dayStarts[day]).seconds : zone.clock(at: time) - date.startSeconds
                dayOfCell.append(day)
                quarterOfCell.append(date.weekday * Self.quartersInDay + min(max(clock, 0), 86399) / step)
                time = time + Self.step
            }
        }
    }

    var count: Int { dayOfCell.count }

    /// A time outside the grid gives the nearest cell.
    func cell(of time: Instant) -> Int { min(max(0, (time.seconds - first) / 900), count - 1) }

    func start(ofCell cell: Int) -> Instant { Instant(seconds: first + cell * 900) }

    func day(of time: Instant) -> Int { dayOfCell[cell(of: time)] }

    /// The cells that begin within a stretch. The present one counts as beginning now.
    func cells(in stretch: Interval) -> Range<Int> {
        func firstCell(from time: Instant) -> Int {
            time <= span.from ? 0 : min(count, (time.seconds - first + 899) / 900)
        }
        return firstCell(from: stretch.from)..<firstCell(from: max(stretch.from, stretch.to))
    }

    func whole(day: Int) -> Interval { Interval(from: dayStarts[day], to: dayStarts[day + 1]) }

    func hoursAhead(ofCell cell: Int) -> Float { Float(max(0, first + cell * 900 - span.from.seconds)) / 3600 }
}
