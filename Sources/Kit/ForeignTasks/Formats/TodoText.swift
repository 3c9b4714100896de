import Bus
import ICalendar
import Text

/// todo.txt, with the usual additions `due:`, `t:` and `rec:`.
enum TodoText {
    static func tasks(in text: String, today: Day) -> [ForeignTask] {
        text.lines.map { $0.split(whereSeparator: \.isWhitespace) }.filter { !$0.isEmpty }.map {
            task(of: $0[...], today: today)
        }
    }

    private static func task(of line: ArraySlice<Substring>, today: Day) -> ForeignTask {
        var words = line
        var task = ForeignTask(uid: "", title: "")
        task.isDone = words.first == "x" && words.count > 1
        if task.isDone { words.removeFirst() }
        var letter: Substring?
        if let first = words.first, first.count == 3, first.hasPrefix("("), first.hasSuffix(")"),
            first.dropFirst().first?.isUppercase == true
        {
            letter = words.removeFirst().dropFirst().dropLast()
        }
        for _ in 0..<2 where words.first.flatMap(day) != nil { words.removeFirst() }
        var title: [Substring] = []
        var tags: [Substring] = []
        var period: Substring?
        for word in words {
            let value = word.drop { $0 != ":" }.dropFirst()
            if word.hasPrefix("due:"), let day = day(value) {
                task.due = .day(day)
            } else if word.hasPrefix("t:"), let day = day(value) {
                task.start = .day(day)
            } else if word.hasPrefix("rec:") {
                period = value
            } else if word.hasPrefix("pri:") {
                letter = value
            } else if word.hasPrefix("+"), word.dropFirst().first?.isLetter == true, task.list == nil {
                task.list = String(word.dropFirst())
            } else if ["+", "@"].contains(word.prefix(1)), word.dropFirst().first?.isLetter == true {
                tags.append(word)
            } else {
                if word.hasPrefix("due:") { task.omissions.append(tr("Its date, \"\(value)\", was not understood.")) }
                title.append(word)
            }
        }
        task.title = title.joined(separator: " ")
        // A line has no id, so its due day tells it from another of the same name. That of a repeat moves on.
        let due = if period == nil, case .day(let day) = task.due { " \(day)" } else { "" }
        task.uid = "todo.txt \(task.list ?? "") \(task.title)\(due)"
        task.priority = letter == "A" ? .high : nil
        task.extras = [(tags + (letter == nil || letter == "A" ? [] : ["(\(letter ?? ""))"])).joined(separator: " ")]
        if let period { add(period, to: &task, today: today) }
        return task
    }

    private static func day(_ word: Substring) -> Day? {
        word.count == 10 ? try? Day(json: .string(String(word))) : nil
    }

    /// `rec:+1w` counts from the due day, and `rec:1w` from the day on which it is done.
    private static func add(_ period: Substring, to task: inout ForeignTask, today: Day) {
        let units: [Substring: (word: String, frequency: String)] = [
            "d": ("days", "DAILY"), "w": ("weeks", "WEEKLY"), "m": ("months", "MONTHLY"), "y": ("years", "YEARLY"),
        ]
        let step = period.trimmingPrefix("+")
        task.repeats = true
        guard let unit = units[step.suffix(1)], let count = step.count == 1 ? 1 : Int(step.dropLast()),
            (1...1000).contains(count)
        else {
            task.omit(repeat: period)
            return task.extras.append("rec:\(period)")
        }
        let first = if case .day(let day) = task.due ?? task.start { day } else { today }
        if period.hasPrefix("+") {
            let rule = task.keepingShortMonths(in: "FREQ=\(unit.frequency);INTERVAL=\(count)", from: first)
            task.repeating = ToDo.Repeat(rule: rule, day: first, time: .day(first))
        } else {
            task.rule = "anytime; again \(count) \(unit.word) after done; from \(first)"
        }
    }
}
