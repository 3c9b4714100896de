import Bus
import ICalendar
import Opps
import Sentences
import Text

/// The CSV file that Todoist exports for one project.
struct Todoist {
    static let columns: Set = ["TYPE", "CONTENT"]

    let translator: TaskTranslator
    /// The file's name is the project's.
    let project: String?

    func tasks(in table: CSVTable) throws -> [ForeignTask] {
        var tasks: [ForeignTask] = []
        var section: String?
        var parents: [Int: String] = [:]
        for row in try table.rows() {
            switch row["TYPE"]?.lowercased() {
            case "section": section = row["CONTENT"]
            case "note" where !tasks.isEmpty: tasks[tasks.count - 1].notes += "\n" + (row["CONTENT"] ?? "")
            case "note", "meta", "project_note": break
            case "task":
                var task = try task(in: row)
                let indent = Int(Int8(row["INDENT"] ?? "") ?? 1)
                let parent = parents[indent - 1]
                if let parent { task.note(parent: parent) }
                if let section { task.extras.append(tr("Section: \(section)")) }
                task.uid = ["todoist", project ?? "", section ?? "", parent ?? "", task.title].joined(separator: "\n")
                parents[indent] = task.title
                tasks.append(task)
            default:
                throw Fault(
                    tr(
                        "line \(row.line): expected task, section or note as its TYPE, found \"\((row["TYPE"] ?? "").shortened(to: 40))\""
                    ))
            }
        }
        return tasks
    }

    private func task(in row: CSVTable.Row) throws -> ForeignTask {
        guard let content = row["CONTENT"] else { throw Fault(tr("line \(row.line): expected a title in CONTENT")) }
        let words = content.split(whereSeparator: \.isWhitespace)
        let labels = words.dropFirst().filter { $0.hasPrefix("@") && $0.count > 1 }
        var task = ForeignTask(
            uid: "", title: words.filter { !labels.contains($0) }.joined(separator: " "),
            notes: row["DESCRIPTION"] ?? "")
        task.list = project
        task.priority = row["PRIORITY"] == "1" ? .high : nil
        task.extras = [labels.joined(separator: " "), row["RESPONSIBLE"].map { tr("Responsible: \($0)") } ?? ""]
        if let priority = row["PRIORITY"], ["2", "3"].contains(priority) { task.extras.append("p" + priority) }
        if let minutes = row["DURATION"].flatMap({ Int($0) }), (1...1440).contains(minutes),
            row["DURATION_UNIT"]?.lowercased() == "minute"
        {
            task.length = .minutes(minutes)
        }
        if let date = row["DATE"] { read(date: date, language: row["DATE_LANG"], into: &task) }
        if let deadline = row["DEADLINE"] { read(deadline: deadline, language: row["DEADLINE_LANG"], into: &task) }
        return task
    }

    /// Nil unless all of it is understood.
    private func opp(of words: String, language: String?) -> Opp? {
        // "every! 3 days" counts from when it was done.
        let text = words.replacing(#/^(?i)(?:every|ev)! *(.*)/#) { "\($0.1) after done" }.replacing(
            #/^(?i)ev /#, with: "every ")
        guard let sentence = try? Sentence(text, in: translator.sentenceContext.with(language: language ?? "en")),
            sentence.title.isEmpty
        else { return nil }
        return sentence.rule.flatMap { try? Opp(name: "?", rule: $0, places: translator.places) }
    }

    /// A date that has passed is refused as a sentence, but is an overdue task here.
    private func time(of words: String, language: String?) -> ToDo.Time? {
        if let day = try? Day(json: .string(words)) { return .day(day) }
        return Sentence.date(in: words, context: translator.sentenceContext.with(language: language ?? "en")).map {
            day, time in
            time.map { .exact(translator.zone.instant(reading: day.startSeconds + $0.seconds)) } ?? .day(day)
        }
    }

    private func read(date: String, language: String?, into task: inout ForeignTask) {
        if let time = time(of: date, language: language) {
            task.due = time
            if case .exact(let instant) = time { task.alarms = [instant] }
        } else if let opp = opp(of: date, language: language) {
            task.rule = opp.rule
            task.repeats = opp.goal?.isTask != true
        } else {
            task.omissions.append(tr("Its date, \"\(date)\", was not understood."))
            task.extras.append(date)
        }
    }

    /// Beside a deadline, the date is when to start.
    private func read(deadline: String, language: String?, into task: inout ForeignTask) {
        guard task.rule == nil, let time = time(of: deadline, language: language) else {
            task.omissions.append(tr("Its deadline, \"\(deadline)\", cannot be set."))
            return task.extras.append(tr("Deadline: \(deadline)"))
        }
        task.start = task.due
        task.due = time
    }
}
