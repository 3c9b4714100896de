import Bus
import HTTP
import Text

extension MailConnection {
    /// The message may have been taken, though the server did not say so.
    struct MaybeSent: Error {}

    /// By SMTP. Any error but `MaybeSent` means that it was not sent.
    static func post(_ message: [UInt8], to recipients: [String], from account: MailAccount, key: MailAccount.Key)
        throws
    {
        let (wire, failure) = signIn(on: account.outgoing, account, key) { socket throws(MailSocket.Failure) in
            try socket.post(message, from: account.address, to: recipients)
        }
        guard let failure else { return }
        let status = wire.socket.status
        if failure != .signIn, status >= 400 {
            let name = account.outgoing.address
            let fault =
                status < 500
                ? tr("\(name) cannot take it now (SMTP \(status)); try later")
                : tr("\(name) refuses the reply or its recipient (SMTP \(status))")
            throw Fault(fault + (wire.transcript.refusal.map { ". " + tr("It says: \($0)") } ?? ""))
        }
        if wire.socket.hasPostedAll { throw MaybeSent() }
        throw wire.error(for: failure)
    }
}
