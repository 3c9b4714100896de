import Text

/// A date in the Gregorian calendar, counted from 1970-01-01.
package struct Day: Sendable, Hashable, Strideable {
    package var number: Int

    package init(number: Int) { self.number = number }

    /// A month or day past the end runs on into the next year or month.
    package init(year: Int, month: Int, day: Int) {
        // Years are counted from March here, which puts the leap day last.
        let months = year * 12 + month - 3
        let years = months.flooredQuotient(12)
        let leapDays = years.flooredQuotient(4) - years.flooredQuotient(100) + years.flooredQuotient(400)
        number = years * 365 + leapDays + (153 * (months - years * 12) + 2) / 5 + day - 719_469
    }

    /// Nil unless the date exists.
    package init?(checkingYear year: Int, month: Int, day: Int) {
        guard (0...9999).contains(year), (1...12).contains(month), day >= 1,
            day <= 28 || day <= Self.length(ofMonth: month, in: year)
        else { return nil }
        self.init(year: year, month: month, day: day)
    }

    /// The day of a clock that reads `seconds` since 1970.
    package init(containing seconds: Int) { number = seconds.flooredQuotient(86400) }

    package static func length(ofMonth month: Int, in year: Int) -> Int {
        Day(year: year, month: month, day: 1).distance(to: Day(year: year, month: month + 1, day: 1))
    }

    package var date: (year: Int, month: Int, day: Int) {
        var year = 1970 + (number * 400).flooredQuotient(146_097) + 1
        while Day(year: year, month: 1, day: 1) > self { year -= 1 }
        var month = min(12, Day(year: year, month: 1, day: 1).distance(to: self) / 28 + 1)
        while Day(year: year, month: month, day: 1) > self { month -= 1 }
        return (year, month, Day(year: year, month: month, day: 0).distance(to: self))
    }

    /// 0 for Monday to 6 for Sunday.
    package var weekday: Int { number + 3 - (number + 3).flooredQuotient(7) * 7 }

    /// What a clock that counts from 1970 reads as the day starts.
    package var startSeconds: Int { number * 86400 }

    package func advanced(by days: Int) -> Day { Day(number: number + days) }

    /// The same day so many months on. A day that this month lacks means its last.
    package func advanced(byMonths months: Int) -> Day {
        let (year, month, day) = date
        return Day(year: year, month: month + months, day: min(day, Self.length(ofMonth: month + months, in: year)))
    }

    package var startOfWeek: Day { advanced(by: -weekday) }
    package var startOfMonth: Day { advanced(by: 1 - date.day) }
    package func distance(to other: Day) -> Int { other.number - number }
    package static func < (left: Day, right: Day) -> Bool { left.number < right.number }
    package static func == (left: Day, right: Day) -> Bool { left.number == right.number }

    package static let weekdayNames = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    /// "mon" and "jan", as the Opp language writes them.
    package static let shortWeekdayNames = weekdayNames.map { $0.prefix(3).lowercased() }
    package static let shortMonthNames = monthNames.map { $0.prefix(3).lowercased() }
    package static func shortName(ofWeekday weekday: Int) -> String { shortWeekdayNames[weekday] }
    /// January is 1.
    package static func shortName(ofMonth month: Int) -> String { shortMonthNames[month - 1] }
    package static let monthNames = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]
}

extension Day: CustomStringConvertible {
    package var description: String {
        let (year, month, day) = date
        return "\(year.padded(to: 4))-\(month.padded(to: 2))-\(day.padded(to: 2))"
    }
}

extension Day: JSONValue {
    package init(json: JSON) throws {
        guard case .string(let text) = json, let midnight = Timestamp(text + "T00:00:00Z") else {
            throw json.isNot("a day such as 2027-03-14")
        }
        self.init(containing: midnight.instant.seconds)
    }

    package var json: JSON { .string(description) }
}

extension Int {
    package func flooredQuotient(_ divisor: Int) -> Int {
        self / divisor - (self % divisor < 0 ? 1 : 0)
    }
}

/// The names in the user's language.
extension Day {
    package static var weekdayWords: [String] {
        [tr("Monday"), tr("Tuesday"), tr("Wednesday"), tr("Thursday"), tr("Friday"), tr("Saturday"), tr("Sunday")]
    }

    package static var shortWeekdayWords: [String] {
        [tr("Mon"), tr("Tue"), tr("Wed"), tr("Thu"), tr("Fri"), tr("Sat"), tr("Sun")]
    }

    package static var monthWords: [String] {
        [
            tr("January"), tr("February"), tr("March"), tr("April"), tr("May"), tr("June"), tr("July"), tr("August"),
            tr("September"), tr("October"), tr("November"), tr("December"),
        ]
    }
}
