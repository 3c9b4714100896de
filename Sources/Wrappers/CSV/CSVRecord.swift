import Bus
internal import CCSV
import Text

/// One row of a CSV text, read by libcsv.
package struct CSVRecord {
    /// The line on which it begins.
    package let line: Int
    package private(set) var cells: [String] = []

    private final class Builder {
        /// The last is still open.
        var records: [CSVRecord]
        var line: Int

        init(firstLine: Int) {
            records = [CSVRecord(line: firstLine)]
            line = firstLine
        }

        static func from(_ context: UnsafeMutableRawPointer?) -> Builder? {
            context.map { Unmanaged<Builder>.fromOpaque($0).takeUnretainedValue() }
        }

        func add(_ cell: UnsafeRawBufferPointer) {
            records[records.count - 1].cells.append(String(decoding: cell, as: UTF8.self))
            line += cell.count { $0 == UInt8(ascii: "\n") }
        }

        func endRecord() {
            line += 1
            records.append(CSVRecord(line: line))
        }
    }

    /// An empty line gives a record with no cells. The text's lines end in `\n`.
    package static func all(in text: Substring, separatedBy separator: UInt8, firstLine: Int) throws -> [CSVRecord] {
        var parser = csv_parser()
        csv_init(&parser, UInt8(CSV_REPALL_NL))
        defer { csv_free(&parser) }
        csv_set_delim(&parser, separator)
        let builder = Builder(firstLine: firstLine)
        var unclosed: Fault {
            Fault(tr("line \(builder.records[builder.records.count - 1].line): expected a closing quote"))
        }
        for line in text.split(separator: "\n", omittingEmptySubsequences: false) {
            // People type quotes in the middle of a cell. In one that goes on from an earlier line, such a quote more
            // likely opens another cell, and the rows between would be lost.
            csv_set_opts(&parser, UInt8(parser.quoted == 0 ? CSV_REPALL_NL : CSV_REPALL_NL | CSV_STRICT))
            let bytes = Array(line.utf8) + [UInt8(ascii: "\n")]
            let taken = csv_parse(
                &parser, bytes, bytes.count,
                { start, count, context in
                    Builder.from(context)?.add(UnsafeRawBufferPointer(start: start, count: count))
                },
                { _, context in Builder.from(context)?.endRecord() }, Unmanaged.passUnretained(builder).toOpaque())
            guard taken == bytes.count else { throw unclosed }
        }
        guard parser.quoted == 0 else { throw unclosed }
        return builder.records
    }
}
