import Text

/// What a kind of condition says about itself, for people who are writing one and for the property tests.
package struct Guide: Sendable {
    /// The rows of `opp add --help`.
    enum Group: CaseIterable {
        case time, days, weather, air, calendar, place, shops, friends, spans, other

        var title: String {
            switch self {
            case .time: tr("clock")
            case .days: tr("days")
            case .weather: tr("weather")
            case .air: tr("air")
            case .calendar: tr("calendar")
            case .place: tr("place")
            case .shops: tr("shops")
            case .friends: tr("friends")
            case .spans: tr("spans")
            case .other: tr("other")
            }
        }
    }

    let group: Group
    /// These are shown in the help.
    let examples: [String]
    /// The words that it can start with. A misspelt word is held against them.
    var firstWords: [String] = []
    /// Words that people try, each with the condition that they mean.
    var otherNames: [String: String] = [:]
    /// Every form of it. The property tests put random values in place of `{time}`, `{duration}` and `{place}`.
    package let samples: [String]

    /// The guide of each kind of condition.
    package static var all: [Guide] { Condition.kinds.map { $0.guide } }

    /// The examples of all kinds, a row for each group.
    package static var rows: [(title: String, examples: String)] {
        let spans = ["dry for the last 2h", "(dry and free) for the next 2h", "raining within the next 10h"]
        return Group.allCases.map { group in
            let examples = all.filter { $0.group == group }.flatMap(\.examples) + (group == .spans ? spans : [])
            return (group.title, examples.joined(separator: ", "))
        }
    }
}
