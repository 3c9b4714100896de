import Bus

/// A process's way to the others: the bus, or standard input and output.
package protocol Link: AnyObject {
    func start(_ handler: @escaping (LinkEvent) throws -> Void) throws
    func publish(_ line: Line)
}

package enum LinkEvent {
    case line(Line)
    /// The retained lines have all come. On the bus this happens again after each reconnection.
    case synced
    /// The bus went away and is being tried again, or standard input ended.
    case lost
}
