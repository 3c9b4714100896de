import Bus
import Text

/// A length of time, with the parts that are counted on the calendar kept apart.
struct Length: Sendable, Equatable {
    static let minute = Length(seconds: 60)
    static let hour = Length(seconds: 3600)
    static let day = Length(days: 1)
    static let week = Length(days: 7)
    static let month = Length(months: 1)
    static let year = Length(months: 12)
    static let workday = Length(workdays: 1)

    var months = 0
    var days = 0
    var workdays = 0
    var seconds = 0

    static func seconds(_ count: Int) -> Length { Length(seconds: count) }
    static func days(_ count: Int) -> Length { Length(days: count) }
    static func months(_ count: Int) -> Length { Length(months: count) }

    static func + (left: Length, right: Length) -> Length {
        Length(
            months: left.months + right.months, days: left.days + right.days, workdays: left.workdays + right.workdays,
            seconds: left.seconds + right.seconds)
    }

    /// A part of a month becomes days, and a part of a day becomes hours.
    func times(_ factor: Double) -> Length {
        let allMonths = Double(months) * factor
        let allDays = Double(days) * factor + (allMonths.truncatingRemainder(dividingBy: 1) * 30).rounded()
        let rest = days == 1 ? allDays.truncatingRemainder(dividingBy: 1) * 86400 : 0
        return Length(
            months: Int(allMonths), days: Int(allDays), workdays: Int(Double(workdays) * factor),
            seconds: Int((Double(seconds) * factor + rest).rounded()))
    }

    /// With a month as 30 days.
    var span: Span { .days(30 * months + days + workdays) + .seconds(seconds) }

    var isWholeDays: Bool { seconds == 0 }

    /// The day so much later, or earlier if the length is negative. The seconds do not count.
    func added(to start: Day) -> Day {
        var day = start.advanced(byMonths: months).advanced(by: days)
        for _ in 0..<abs(workdays) {
            repeat { day = day.advanced(by: workdays.signum()) } while day.weekday > 4
        }
        return day
    }

    /// As the Opp language writes a step of the calendar.
    var stepText: String {
        guard days == 0, workdays == 0 else {
            let count = span.seconds / 86400
            return count.isMultiple(of: 7) ? (count / 7).counting("week") : count.counting("day")
        }
        return months.isMultiple(of: 12) ? (months / 12).counting("year") : months.counting("month")
    }
}
