import Bus
import Client
import Daemon
import Text

/// Rows for people, or the same things as JSON lines for scripts.
package struct Table {
    package struct Cell: ExpressibleByStringInterpolation {
        package let text: String
        package let style: Style

        package init(_ text: String, _ style: Style = .plain) {
            self.text = text.printable
            self.style = style
        }

        package init(stringLiteral text: String) { self.init(text) }
    }

    private let headings: [Cell]
    private var rows: [[Cell]] = []
    private var objects: [JSONObject] = []

    package init(_ headings: String...) { self.headings = headings.map { Cell($0, .bold) } }

    package mutating func add(_ cells: [Cell], _ object: JSONObject) {
        rows.append(cells)
        objects.append(object)
    }

    package func print(in session: Session, ifEmpty empty: String) throws {
        if session.wantsJSON { return try Console.write(objects.map { "\($0.json)\n" }.joined()) }
        try rows.isEmpty ? Console.print(empty) : Console.write(text)
    }

    package var text: String {
        let all = [headings] + rows
        let widths = headings.indices.dropLast().map { column in all.map { $0[column].text.displayWidth }.max() ?? 0 }
        let indent = widths.reduce(0) { $0 + $1 + 2 }
        let room = Console.size.map { $0.columns - indent }.flatMap { $0 >= 24 ? $0 : nil } ?? .max
        let lines = all.map { row in
            let start = zip(row, widths).map {
                $0.style($0.text) + String(repeating: " ", count: $1 - $0.text.displayWidth + 2)
            }
            let last = row[widths.count]
            let wrapped = last.text.wrapped(to: room).map { last.style($0) }
            let line = start.joined() + wrapped.joined(separator: "\n" + String(repeating: " ", count: indent))
            let spaces = line.utf8.reversed().prefix { $0 == UInt8(ascii: " ") }.count
            return String(decoding: line.utf8.dropLast(spaces), as: UTF8.self) + "\n"
        }
        return lines.joined()
    }
}
