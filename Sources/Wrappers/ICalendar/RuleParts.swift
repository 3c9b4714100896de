import Text

extension ICalendar {
    /// The parts of an RRULE by their names, all in upper case. Of two with one name, the first counts.
    package static func parts(ofRule rule: String) -> [String: String] {
        let pairs = rule.uppercased().split(separator: ";").map {
            $0.split(separator: "=", maxSplits: 1).map(\.trimmed)
        }
        return Dictionary(pairs.filter { $0.count == 2 }.map { ($0[0], $0[1]) }) { first, _ in first }
    }
}
