import Bus
import Text

/// The kinds of file that can be imported.
package enum TaskFormat: String, Keyword {
    case opps, vtodo, todoist, google, taskwarrior, csv
    case todoText = "todo.txt"

    /// Any text is a valid todo.txt, so that is known by its file's name alone.
    package init(of text: String, named fileName: String) {
        let head = String(text.prefix(4000))
        let start = head.filter { !$0.isWhitespace }.prefix(2)
        let name = fileName.lowercased()
        // An Opps file may have any name, but has a colon after each Opp's name.
        let isNamedAsTable = name.hasSuffix(".csv") && !head.contains(": ")
        if head.lines.contains(where: { $0.trimmed.uppercased() == "BEGIN:VCALENDAR" }) {
            self = .vtodo
        } else if start == "[{" || start == "[]" {
            self = .taskwarrior
        } else if start == "{\"" || (name.hasSuffix(".json") && head.contains("{")) {
            self = head.contains("\"items\"") || head.contains("tasks#") ? .google : .taskwarrior
        } else if CSVTable(head, withColumns: Todoist.columns) != nil {
            self = .todoist
        } else if CSVTable(head, withColumns: OppsTable.columns) != nil || isNamedAsTable {
            self = .csv
        } else {
            self = name.hasSuffix("todo.txt") || name == "done.txt" ? .todoText : .opps
        }
    }

    /// `text` is what `bytes` decode to.
    func tasks(in bytes: [UInt8], text: String, named fileName: String, for translator: TaskTranslator) throws
        -> [ForeignTask]
    {
        func table(with columns: Set<String>) throws -> CSVTable {
            guard let table = CSVTable(text, withColumns: columns) else {
                throw Fault(tr("expected a header with the columns \(columns.sorted().listed(tr("and")))"))
            }
            return table
        }
        switch self {
        case .opps: preconditionFailure("an Opps file has no tasks of another program")
        case .vtodo: return try ForeignTask.all(inCalendar: bytes, for: translator)
        case .todoist:
            // A backup's files have the project's number after its name, and a second download has a 1.
            let project = fileName.replacing(#/(?i)( \[\w+\])?( ?\(\d+\))?\.csv$/#, with: "")
            return try Todoist(translator: translator, project: project == "-" ? nil : project).tasks(
                in: table(with: Todoist.columns))
        case .google: return try GoogleTasks(zone: translator.zone).tasks(in: JSONObject(json: JSON(inFile: text)))
        case .taskwarrior: return try Taskwarrior(zone: translator.zone).tasks(in: Self.objects(in: text))
        case .csv: return try OppsTable.tasks(in: table(with: OppsTable.columns), among: translator.places)
        case .todoText: return TodoText.tasks(in: text, today: translator.sentenceContext.today)
        }
    }

    /// Taskwarrior writes an array, or an object on each line.
    private static func objects(in text: String) throws -> [JSONObject] {
        guard !text.trimmed.hasPrefix("[") else { return try [JSONObject](json: JSON(inFile: text)) }
        return try text.lines.enumerated().filter { !$1.trimmed.isEmpty }.map { index, line in
            let object = line.trimmed.hasSuffix(",") ? line.trimmed.dropLast() : line[...]
            let json = try JSON(inFile: object, fromLine: index + 1)
            return try telling(tr("line \(index + 1)")) { try JSONObject(json: json) }
        }
    }
}
