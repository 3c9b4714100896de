import Bus

/// An inbox on a server, for the length of one connection.
protocol Mailbox: AnyObject {
    /// The first to have arrived of those that are not dealt with, and how many those are.
    func oldest() throws -> (id: String, arrived: Instant?, count: Int)?
    /// It does not mark the message as read. One that is too large comes cut short.
    func fetch(_ id: String) throws -> [UInt8]
    /// The id that the message has now, or nil if it is gone.
    func find(_ held: FetchedMessage) throws -> String?
    func delete(_ id: String) throws
    /// Doing it again makes no second copy.
    func file(reply: [UInt8], id: String) throws
    func archive(_ id: String) throws
}

let largestMessage = 32 << 20
