import Bus
import CSV
import Text

/// A CSV file whose header has some known columns. Any lines above the header are passed over.
struct CSVTable {
    struct Row {
        let line: Int
        fileprivate let cells: [String: String]

        /// By the column's name in upper case.
        subscript(column: String) -> String? { cells[column].flatMap { $0.isEmpty ? nil : $0 } }

        /// A spreadsheet may have saved 1 as "1.0".
        func integer(_ column: String) -> Int? { self[column].flatMap { Double($0) }.flatMap { Int(exactly: $0) } }
    }

    private static let mostLinesAbove = 10

    private let text: Substring
    private let firstLine: Int
    private let separator: Unicode.Scalar

    /// Nil if none of the first lines has those columns.
    init?(_ text: String, withColumns columns: Set<String>) {
        for (index, line) in text.split(
            separator: "\n", maxSplits: Self.mostLinesAbove, omittingEmptySubsequences: false
        ).enumerated() {
            guard index < Self.mostLinesAbove else { break }
            for separator in ",;\t".unicodeScalars {
                let names = line.prefix(2000).split(separator: Character(separator)).map {
                    $0.filter { $0 != "\"" }.trimmed.uppercased()
                }
                guard columns.isSubset(of: names) else { continue }
                self.text = text[line.startIndex...]
                self.separator = separator
                firstLine = index + 1
                return
            }
        }
        return nil
    }

    /// Without the header, and without empty rows.
    func rows() throws -> [Row] {
        let records = try CSVRecord.all(in: text, separatedBy: UInt8(ascii: separator), firstLine: firstLine)
        let names = records[0].cells.map { $0.trimmed.uppercased() }
        let filled = records.dropFirst().filter { !$0.cells.allSatisfy(\.trimmed.isEmpty) }
        // Some programs end every row with a separator. One row that is longer than the rest has a stray one in a cell.
        let width = max(names.count, filled.map(\.cells.count).min() ?? 0)
        return try filled.map { record in
            let line = record.line
            let cells = record.cells.map(\.trimmed)
            guard cells.count <= width, cells.dropFirst(names.count).allSatisfy(\.isEmpty) else {
                throw Fault(tr("line \(line): expected \(names.count) cells, found \(cells.count)"))
            }
            return Row(line: line, cells: Dictionary(zip(names, cells)) { first, _ in first })
        }
    }
}
