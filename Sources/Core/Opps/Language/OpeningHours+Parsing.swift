import Bus
import Notation
import Text

extension OpeningHours {
    /// Nil unless all of the text is understood.
    package init?(_ text: String) {
        guard text.utf8.count <= 1000 else { return nil }
        var scanner = Scanner(text)
        var rules = [Rule]()
        var join = Rule.Join.replacing
        while scanner.peek != nil {
            guard var rule = scanner.takeRule() else { return nil }
            rule.join = join
            rules.append(rule)
            guard scanner.peek != nil else { break }
            guard
                let next: Rule.Join = [(";", Rule.Join.replacing), ("||", .fallback), (",", .adding)].first(where: {
                    scanner.take($0.0)
                })?.1
            else { return nil }
            join = next
        }
        guard !rules.isEmpty else { return nil }
        self.init(rules: rules)
    }

    package static func checked(_ text: String) throws(Fault) -> String {
        guard OpeningHours(text) != nil, !text.contains(where: \.isNewline) else {
            throw OppRefusal.wrongHours.fault(text)
        }
        return text
    }
}

extension Scanner {

    fileprivate mutating func takeRule() -> OpeningHours.Rule? {
        let start = next
        var rule = OpeningHours.Rule()
        if !take("24/7") {
            rule.selectors = takeDaySelectors()
            rule.times = takeList { $0.takeTimes() }
        }
        let words: [(String, Truth)] = [("off", .no), ("closed", .no), ("unknown", .unknown), ("open", .yes)]
        let state = words.first { take($0.0) }?.1
        // A remark with no state may well be a condition, such as "by appointment".
        let hasRemark = (try? takeQuoted()) != nil
        rule.state = state ?? (hasRemark ? .unknown : .yes)
        return position > start ? rule : nil
    }

    /// A comma that no item follows is left, since it starts another rule.
    mutating func takeList<Item>(_ takeItem: (inout Scanner) -> Item?) -> [Item] {
        var items: [Item] = []
        var copy = self
        while items.isEmpty || copy.take(","), let item = takeItem(&copy) {
            items.append(item)
            self = copy
        }
        return items
    }

    private mutating func takeTimes() -> (start: TimeOfDay, end: TimeOfDay?, isOpenEnded: Bool)? {
        guard let start = takeTime() else { return nil }
        if take("+") { return (start, nil, true) }
        guard takeMinus(), let end = takeTime() else { return nil }
        return (start, end, take("+"))
    }

    /// Up to 48:00, and also as people write it: `10`, `12.30`.
    private mutating func takeTime() -> TimeOfDay? {
        if let event = take(SunEvent.self) { return .sun(event, offset: .zero) }
        if take("(") {
            guard let event = take(SunEvent.self) else { return nil }
            let isLater = take("+")
            guard isLater || takeMinus(), case .clock(let offset) = takeTime(), take(")") else { return nil }
            return .sun(event, offset: isLater ? offset : .seconds(-offset.seconds))
        }
        guard let hour = takeWhole(), hour <= 48, let minute = take(anyOf: [":", "."]) ? takeWhole() : 0, minute < 60
        else { return nil }
        return .clock(sinceMidnight: .hours(hour) + .minutes(minute))
    }
}
