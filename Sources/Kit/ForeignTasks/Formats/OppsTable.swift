import Bus
import Opps
import Text

/// Opps as a table for a spreadsheet. The column `when` has all of each, and the columns after it are there to be read.
package enum OppsTable {
    static let columns: Set = ["NAME", "WHEN"]

    package static func text(of trackers: [Tracker]) -> String {
        let rows = trackers.map { tracker in
            let opp = tracker.opp
            let cells = [
                opp.name, opp.rule, opp.goal?.kind, opp.options.list, opp.goal?.deadline?.description,
                opp.options.priority?.rawValue,
                opp.options.note, tracker.isFinished ? "yes" : nil, tracker.key,
            ]
            return cells.map { $0?.asSpreadsheetText ?? "" }.joined(separator: ",")
        }
        return (["name,when,kind,list,due,priority,note,done,id"] + rows).map { $0 + "\r\n" }.joined()
    }

    static func tasks(in table: CSVTable, among places: Places) throws -> [ForeignTask] {
        try table.rows().map { row in
            // A spreadsheet is kept from taking a text for a formula by an apostrophe before it.
            func text(_ column: String) -> String? { row[column]?.replacing(#/^'(?=\s*[=+@-])/#, with: "") }
            let opp = try telling(tr("line \(row.line)")) {
                try Opp(name: text("NAME") ?? "", rule: text("WHEN") ?? "", places: places)
            }
            var task = ForeignTask(uid: text("ID").map(TaskKey.uid) ?? "table " + opp.name, title: opp.name)
            task.rule = opp.rule
            task.repeats = opp.goal?.isTask != true
            task.isDone = row["DONE"] != nil
            return task
        }
    }
}
