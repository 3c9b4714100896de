import Bus

/// A log, as a way of being handed its lines in batches until the taker returns false.
package struct Log {
    package let read: (_ take: ([LineFramer.Frame]) throws -> Bool) throws -> Void

    /// Whether the lines on a topic are left out of a replay.
    var skips: (_ topic: String) -> Bool = { _ in false }
    /// Whether to read on after a gap that leads past the end, in case the clock was wrong and comes back.
    var mayGoBack = false

    package init(_ input: Descriptor, named name: String) {
        read = { take in
            var reader = LineReader(log: input, named: name)
            while !reader.isAtEnd, try take(reader.read()) {}
        }
    }

    package init(read: @escaping (_ take: ([LineFramer.Frame]) throws -> Bool) throws -> Void) { self.read = read }
}
