import Bus
internal import CCurl
import Glibc
import Text

extension MailConnection {
    /// The message may have been taken, though the server did not say so.
    struct Doubt: Error {}

    private final class Upload {
        var rest: ArraySlice<UInt8> = []
        var isOver = false
    }

    /// By SMTP. Any error but `Doubt` means that it was not sent.
    static func post(_ message: [UInt8], to recipients: [String], from account: MailAccount, key: MailAccount.Key)
        throws
    {
        let upload = Upload()
        upload.rest = message[...]
        let list = recipients.reduce(nil) { curl_slist_append($0, "<\($1)>") } as UnsafeMutablePointer<curl_slist>?
        defer { curl_slist_free_all(list) }
        let (wire, code) = perform(on: account.outgoing, account, key) { wire in
            opp_curl_set_text(wire.handle, CURLOPT_MAIL_FROM, "<\(account.address)>")
            opp_curl_set_pointer(wire.handle, CURLOPT_MAIL_RCPT, list)
            opp_curl_set_pointer(wire.handle, CURLOPT_READDATA, Unmanaged.passUnretained(upload).toOpaque())
            opp_curl_set_long(wire.handle, CURLOPT_UPLOAD, 1)
            opp_curl_set_long(wire.handle, CURLOPT_TIMEOUT, 6 * account.timeout.seconds)
            opp_curl_set_writer(wire.handle, CURLOPT_READFUNCTION) { buffer, _, room, context in
                guard let buffer, let context else { return 0 }
                let upload = Unmanaged<Upload>.fromOpaque(context).takeUnretainedValue()
                let bytes = Array(upload.rest.prefix(room))
                memcpy(buffer, bytes, bytes.count)
                upload.rest = upload.rest.dropFirst(room)
                upload.isOver = bytes.isEmpty
                return bytes.count
            }
        }
        defer { withExtendedLifetime(upload) {} }
        let status = opp_curl_status(wire.handle)
        if code != CURLE_OK, code != CURLE_LOGIN_DENIED, status >= 400 {
            let name = account.outgoing.address
            let fault =
                status < 500
                ? tr("\(name) cannot take it now (SMTP \(status)); try later")
                : tr("\(name) refuses the reply or its recipient (SMTP \(status))")
            throw Fault(fault + (wire.transcript.refusal.map { ". " + tr("It says: \($0)") } ?? ""))
        }
        if code != CURLE_OK, upload.isOver { throw Doubt() }
        try wire.check(code)
    }
}
