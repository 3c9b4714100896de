import Bus
import ICalendar
import Linux
import Opps
import Sentences
import Text
import Zones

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
                let indent = min(max(row.integer("INDENT") ?? 1, 1), 100)
                let parent = parents[indent - 1]
                if let parent { task.note(parent: parent) }
                if let section { task.extras.append(tr("Section: \(section)")) }
                task.uid = ["todoist", project ?? "", section ?? "", parent ?? "", task.title, row["DATE"] ?? ""]
                    .joined(separator: "\n")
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
        task.priority = row.integer("PRIORITY") == 1 ? .high : nil
        task.extras = [labels.joined(separator: " "), row["RESPONSIBLE"].map { tr("Responsible: \($0)") } ?? ""]
        if let priority = row.integer("PRIORITY"), [2, 3].contains(priority) { task.extras.append("p\(priority)") }
        if let minutes = row.integer("DURATION"), (1...1440).contains(minutes),
            row["DURATION_UNIT"]?.lowercased() == "minute"
        {
            task.length = .minutes(minutes)
        }
        if let date = row["DATE"] {
            let zone = row["TIMEZONE"].flatMap { try? Zone(named: $0) } ?? translator.zone
            read(date: date, language: row["DATE_LANG"], in: zone, into: &task)
        }
        if let deadline = row["DEADLINE"] { read(deadline: deadline, language: row["DEADLINE_LANG"], into: &task) }
        for date in [row["DATE"], row["DEADLINE"]].compactMap(\.self) where Self.isAmbiguous(date) {
            task.omissions.append(tr("In its date, \"\(date)\", the day and the month may be the other way round."))
        }
        return task
    }

    private static func isAmbiguous(_ date: String) -> Bool {
        let numbers = date.prefix { $0 != " " }.split { "./-".contains($0) }.prefix(2).compactMap { Int($0) }
        return numbers.count == 2 && numbers[0] != numbers[1] && numbers.allSatisfy { $0 <= 12 }
    }

    /// Todoist's own ways of saying a repeat, as a sentence has them.
    private static func plainWords(for words: String) -> String {
        // "every! 3 days" counts from when it was done.
        var text = words.replacing(#/^(?i)(?:every|ev)! *(.*)/#) { "\($0.1) after done" }
        text = text.replacing(#/^(?i)ev /#, with: "every ")
        // "every 3rd friday" and "every 1, 15" are days of the month.
        text = text.replacing(#/^(?i)every ([1-5](?:st|nd|rd|th) (?:mon|tue|wed|thu|fri|sat|sun))/#) {
            "every month on the \($0.1)"
        }
        return text.replacing(#/^(?i)every (\d\d?(?:, *\d\d?)*)(?= at | starting |$)/#) { match in
            "every " + match.1.split(separator: ",").map { String($0).trimmed + "th" }.joined(separator: ", ")
        }
    }

    /// Nil unless all of it is understood.
    private func opp(of words: String, language: String?) -> Opp? {
        let text = Self.plainWords(for: words)
        guard let sentence = try? Sentence(text, in: translator.sentenceContext.with(language: language ?? "en")),
            sentence.title.isEmpty
        else { return nil }
        return sentence.rule.flatMap { try? Opp(name: "?", rule: $0, places: translator.places) }
    }

    /// A date that has passed is refused as a sentence, but is an overdue task here.
    private func time(of words: String, language: String?, in zone: Zone) -> ToDo.Time? {
        if let day = try? Day(json: .string(words)) { return .day(day) }
        return Sentence.date(in: words, context: translator.sentenceContext.with(language: language ?? "en")).map {
            day, time in
            time.map { .exact(zone.instant(on: day, at: $0)) } ?? .day(day)
        }
    }

    private func read(date: String, language: String?, in zone: Zone, into task: inout ForeignTask) {
        if let time = time(of: date, language: language, in: zone) {
            task.due = time
            if case .exact(let instant) = time { task.alarms = [instant] }
        } else if let opp = opp(of: date, language: language) {
            task.rule = opp.rule
            task.repeats = opp.goal?.isTask != true
            if ["week", "month", "year"].contains(where: { date.folded == "every " + $0 || date.folded == $0 + "ly" }) {
                task.omissions.append(tr("The file does not say on which day it repeats, so it counts from today."))
            }
            if date.contains(where: \.isNumber),
                zone.clock(at: translator.now) != translator.zone.clock(at: translator.now)
            {
                task.omitZoneOfRepeat()
            }
        } else {
            task.omissions.append(tr("Its date, \"\(date)\", was not understood."))
            task.extras.append(date)
        }
    }

    /// Beside a deadline, the date is when to start.
    private func read(deadline: String, language: String?, into task: inout ForeignTask) {
        guard task.rule == nil, let time = time(of: deadline, language: language, in: translator.zone) else {
            task.omissions.append(tr("Its deadline, \"\(deadline)\", cannot be set."))
            return task.extras.append(tr("Deadline: \(deadline)"))
        }
        task.start = task.due
        task.due = time
    }
}
