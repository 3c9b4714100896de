import Bus

/// An inbox on a server, for the length of one connection.
protocol Mailbox: AnyObject {
    /// The first to have arrived of those that are not dealt with, and how many those are.
    func oldest() throws -> (id: String, arrived: Instant?, count: Int)?
    /// It does not mark the message as read. One that is too large comes cut short.
    func fetch(_ id: String) throws -> [UInt8]
    /// Nil if even that cannot be had.
    func fetchHeader(_ id: String) throws -> [UInt8]?
    /// The id that the message has now, or nil if it is gone.
    func find(_ held: FetchedMessage) throws -> String?
    /// Takes it out of the inbox.
    func move(_ held: FetchedMessage, at id: String, to folder: MailFolder, isAnswered: Bool) throws
    /// The opposite of `move`. Gives the id that it then has, or nil if the server no longer has it.
    func bringBack(_ held: FetchedMessage, from folder: MailFolder) throws -> String?
    /// Doing it again makes no second copy.
    func file(reply: [UInt8], id: String) throws
}

package enum MailFolder: String, Keyword {
    case trash, sent, archive
}

/// The server has been reached, and says no. It may say so for ever, so the step must not be waited for.
struct ServerRefusal: Error, CustomStringConvertible {
    let description: String
}

let largestMessage = 32 << 20
