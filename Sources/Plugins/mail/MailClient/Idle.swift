/// A connection on which an IMAP server says when the inbox changes.
package final class Idle: Sendable {
    private let connection: IMAPConnection

    /// It blocks. Nil if the server cannot do that.
    package init?(_ account: MailAccount) throws {
        guard account.isIMAP else { return nil }
        connection = try IMAPMailbox(MailConnection.open(account.incoming, of: account, key: account.key())).connection
        guard connection.abilities.contains("IDLE") else { return nil }
        try connection.run("IDLE", untilInvited: true)
    }

    package var socket: Int32 { connection.wire.socket.descriptor }

    /// For when the socket is readable. A server also says now and then that it is still there.
    package func hasNews() throws -> Bool {
        try connection.wire.drain().uppercased().split(whereSeparator: \.isNewline).contains { !$0.hasPrefix("* OK") }
    }
}
