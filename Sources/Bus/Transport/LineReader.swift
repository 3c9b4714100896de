/// Reads lines from a socket, a pipe or a file.
package struct LineReader {
    private let input: Descriptor
    private let name: String
    private var savedLog: SavedLog?
    private var framer = LineFramer()
    package private(set) var isAtEnd = false

    /// Reads from another program, which speaks UTF-8.
    package init(_ input: Descriptor, named name: String) {
        self.input = input
        self.name = name
    }

    /// Reads a log that the user gives, which an editor may have saved.
    package init(log input: Descriptor, named name: String) {
        self.init(input, named: name)
        savedLog = SavedLog()
    }

    /// The lines that one read completes.
    package mutating func read() throws -> [LineFramer.Frame] {
        guard !isAtEnd else { return [] }
        // A read that fails ends the input too.
        isAtEnd = true
        let chunk = try input.read(named: name)
        isAtEnd = chunk == nil
        let bytes = savedLog?.normalise(chunk ?? [], isLast: isAtEnd) ?? chunk ?? []
        var frames = framer.push(bytes)
        if isAtEnd, let last = framer.finish() { frames.append(last) }
        return frames
    }
}
