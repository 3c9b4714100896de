import Bus
import Notation
import Text

extension Scanner {
    /// The rest of the line, from its first `;`.
    mutating func options(among places: Places) throws(Mistake) -> Options {
        var options = Options()
        var starts: [Options.Keyword: Int] = [:]
        while !isAtEnd {
            try expect(";", tr("put \";\" between options"))
            if isAtEnd || peek == ";" { continue }
            let start = next
            if let goal = try takeGoal() {
                options.goal = try joined(options.goal, goal, at: start)
                continue
            }
            guard let keyword = take(Options.Keyword.self) else { throw unknownOption() }
            guard starts.updateValue(start, forKey: keyword) == nil || keyword == .prefer else {
                throw mistake(tr("\"\(keyword.rawValue)\" is given twice"), tr("keep one"), at: start)
            }
            try read(keyword, into: &options, among: places)
        }
        try check(options, startingAt: starts)
        return options
    }

    private func unknownOption() -> Mistake {
        let near =
            Options.phrases.first { $0.contains(" ") && text(from: next, upTo: $0.count).closest(among: [$0]) != nil }
            ?? Options.phrases.first { upcoming.closest(among: [String($0.prefix { $0 != " " })]) != nil }
        let known = ["until done", "by 2027-03-14", "3 times a week", "at most every 20h", "repeat every 15min"]
        let advice = near.map { tr("did you mean \"\($0)\"?") } ?? tr("write one such as \(known.listed(tr("or")))")
        return expected(tr("an option"), advice)
    }

    private func text(from start: Int, upTo length: Int) -> String {
        String((start..<start + length).compactMap(character))
    }

    /// A deadline makes a task, so `until done` may stand beside one.
    private func joined(_ first: Goal?, _ second: Goal, at start: Int) throws(Mistake) -> Goal {
        guard let first else { return second }
        if first.isTask, second.isTask, (first.deadline == nil) != (second.deadline == nil) {
            return .task(by: first.deadline ?? second.deadline)
        }
        throw mistake(
            tr("\"\(first.text)\" already says what kind of thing to do this is"), tr("keep one, or make two Opps"),
            at: start)
    }

    private func check(_ options: Options, startingAt starts: [Options.Keyword: Int]) throws(Mistake) {
        let deadline = options.goal?.deadline
        if options.warning != nil, options.goal?.allowsWarning != true {
            throw mistake(
                tr("a warning needs a deadline or a repeating task"),
                tr("add \"; each until done\", or a deadline such as \"; by 2027-03-14\""), at: starts[.warn])
        }
        if let deadline, let first = options.firstDay, deadline.day < first {
            throw mistake(
                tr("this is after the deadline, \(deadline)"), tr("swap the two dates, or leave one out"),
                at: starts[.from])
        }
    }

    /// Any plain name is read, since the engine does not know which plugins there are.
    private mutating func takeChannelName() -> ChannelName? {
        guard !isAtEnd, !isAt("and") else { return nil }
        return take(while: \.isNameCharacter).flatMap { ChannelName(rawValue: $0.lowercased()) }
    }

    private mutating func read(_ keyword: Options.Keyword, into options: inout Options, among places: Places)
        throws(Mistake)
    {
        switch keyword {
        case .takes: options.length = try lengthOfThing()
        case .priority:
            options.priority = take(Priority.self)
            guard options.priority != nil else {
                throw expected(tr("\"high\" or \"low\""), tr("for the usual priority, leave the option out"))
            }
        case .prefer: try options.preferences.append(preference(among: places))
        case .warn:
            options.warning = try positiveDuration(example: "7d")
            try expect("before", tr("write it as in \"warn 7d before\""))
        case .from: options.firstDay = try date()
        case .atMostEvery: options.atMostEvery = try duration()
        case .repeatEvery:
            let start = next
            options.repeatEvery = try duration()
            guard options.repeatEvery != .zero else {
                throw mistake(tr("a repeat needs time between alerts"), tr("write one such as 15min"), at: start)
            }
            if take("up to") { options.mostRepeats = try repeatCount() }
        case .late:
            options.lateness = try positiveDuration(example: "30min")
            try expect("late", tr("write it as in \"up to 30min late\""))
        case .once: options.isOnce = true
        case .untilAccepted: options.isUntilAccepted = true
        case .urgent: options.isUrgent = true
        case .disabled: options.isDisabled = true
        case .list: options.list = try listName()
        case .via:
            var names: [ChannelName] = []
            repeat {
                let before = self
                guard let name = takeChannelName() else {
                    throw before.expected(
                        tr("a channel"), tr("use \(ChannelName.core.map(\.rawValue).listed(tr("or")))"))
                }
                names.append(name)
            } while take(",") || take("and")
            options.channels = Set(names).sorted()
        case .note:
            options.note = try takeQuoted()
            guard options.note != nil else {
                throw expected(tr("a text in quotes"), tr("write it as in: note \"take keys\""))
            }
        }
    }

    private mutating func lengthOfThing() throws(Mistake) -> Span {
        let start = next
        let length = try positiveDuration(example: "45min")
        guard length <= .days(1) else {
            throw mistake(tr("a thing can take at most a day"), tr("give the length of one sitting"), at: start)
        }
        return length
    }

    private mutating func preference(among places: Places) throws(Mistake) -> Preference {
        let start = next
        var parser = ConditionParser(scanner: self, places: places)
        let condition = try parser.condition()
        guard parser.scanner.isAtEnd || parser.scanner.peek == ";" else { throw parser.strayText() }
        self = parser.scanner
        return Preference(text: text(from: start).trimmed, condition: condition)
    }

    private mutating func positiveDuration(example: String) throws(Mistake) -> Span {
        let start = next
        let length = try duration()
        guard length > .zero else {
            throw mistake(tr("this is no time at all"), tr("write one such as \(example)"), at: start)
        }
        return length
    }

    private mutating func repeatCount() throws(Mistake) -> Int {
        let advice = tr("write it as in \"repeat every 10min up to 3 times\"")
        let start = next
        guard let count = takeWhole(), count <= 1000 else {
            throw mistake(tr("the count must be from 0 to 1000"), advice, at: start)
        }
        guard take(anyOf: ["times", "time"]) else { throw expected("\"times\"", advice) }
        return count
    }

    private mutating func listName() throws(Mistake) -> String {
        let advice = tr("write it as in: list \"Work\"")
        let start = next
        guard let name = try takeQuoted() ?? take(while: \.isNameCharacter) else {
            throw expected(tr("a text in quotes"), advice)
        }
        do { return try name.checkedAsName() } catch { throw mistake("\(error)", advice, at: start) }
    }
}
