import Bus
import Text

/// A component, as lines that can be changed one by one.
///
/// libical is not used for this, since it rewrites or drops what it does not understand, and another program's task must go
/// back as it came.
struct Block: Equatable {
    private static let depthLimit = 16

    /// In upper case.
    let name: String
    var lines: [ContentLine] = []
    var children: [Block] = []

    /// The calendars of a file. An error says which line is wrong.
    static func calendars(in bytes: [UInt8]) throws -> [Block] {
        var open = [Block(name: "")]
        var lastNumber = 0
        for (text, number) in ContentLines.numbered(bytes) where !text.trimmed.isEmpty {
            lastNumber = number
            let line = ContentLine(text, number: number)
            let marked = line?.name == "BEGIN" || line?.name == "END" ? line?.value.trimmed.uppercased() : nil
            if line?.name == "BEGIN", let marked, open.count > 1 || marked == "VCALENDAR" {
                guard open.count <= depthLimit, open.last?.name != marked else {
                    throw expected(endOf: open, at: number)
                }
                open.append(Block(name: marked))
            } else if open.count == 1 {
                continue
            } else if let marked {
                guard open.last?.name == marked else { throw expected(endOf: open, at: number) }
                let finished = open.removeLast()
                open[open.count - 1].children.append(finished)
            } else if let line {
                open[open.count - 1].lines.append(line)
            } else {
                throw Fault(tr("line \(number): expected NAME:VALUE, found \"\(text.printable.shortened(to: 40))\""))
            }
        }
        guard open.count == 1 else {
            throw Fault(tr("it is cut off at line \(lastNumber), before END:\(open[open.count - 1].name.printable)"))
        }
        guard !open[0].children.isEmpty else { throw Fault(tr("it has no BEGIN:VCALENDAR")) }
        return open[0].children
    }

    private static func expected(endOf open: [Block], at number: Int) -> Fault {
        Fault(tr("line \(number): expected END:\(open[open.count - 1].name.printable)"))
    }

    var text: String {
        "BEGIN:\(name)\r\n" + lines.map(\.text.asCalendarLine).joined() + children.map(\.text).joined()
            + "END:\(name)\r\n"
    }

    /// The first line of that name. Setting it keeps its place.
    subscript(name: String) -> ContentLine? {
        get { lines.first { $0.name == name } }
        set {
            let position = lines.indices.first { lines[$0].name == name } ?? lines.count
            lines.removeAll { $0.name == name }
            if let newValue { lines.insert(newValue, at: position) }
        }
    }

    func all(_ name: String) -> [ContentLine] { lines.filter { $0.name == name } }

    /// Nil if it is missing or empty.
    func text(of name: String) -> String? { self[name].map(\.plainText.trimmed).flatMap { $0.isEmpty ? nil : $0 } }

    mutating func set(_ name: String, to value: String?) { self[name] = value.map { ContentLine(name, $0) } }
}
