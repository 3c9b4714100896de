import Text

/// Reads lines from a file, a pipe or a socket.
package struct LineReader {
    private let input: Descriptor
    private let name: String
    private var transcoder = Transcoder()
    private var framer = LineFramer()
    /// Decided by the first bytes.
    private var endsLinesInReturn: Bool?
    package private(set) var isAtEnd = false

    package init(_ input: Descriptor, named name: String) {
        self.input = input
        self.name = name
    }

    /// The lines that one read completes.
    package mutating func read() throws -> [LineFramer.Frame] {
        guard !isAtEnd else { return [] }
        isAtEnd = true
        guard let chunk = try input.read(named: name) else {
            return framer.push(transcoder.finish()) + [framer.finish()].compactMap { $0 }
        }
        isAtEnd = false
        let bytes = transcoder.push(chunk)
        if endsLinesInReturn == nil, !bytes.isEmpty {
            endsLinesInReturn =
                !bytes.contains(10) && bytes.firstRange(of: "}\r".utf8).map { $0.upperBound < bytes.count } == true
        }
        return framer.push(endsLinesInReturn == true ? bytes.map { $0 == 13 ? 10 : $0 } : bytes)
    }
}
