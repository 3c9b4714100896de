import Bus
import HTTP
import MIME
import Text

extension Inbox {
    /// Asks the list to stop, in a way that its message offers, and then deletes the message. Where that takes a browser,
    /// it gives the page's address.
    package func unsubscribe(seen: String? = nil) throws -> String? {
        let held = try meant(seen)
        let letter = try files.letter(held)
        let page = letter.unsubscribing.first { ["https", "http"].contains($0.urlScheme) }
        var leftToOpen: String?
        if let page, page.urlScheme == "https", letter.unsubscribesInOneClick {
            try post(to: page)
        } else if let link = letter.unsubscribing.first(where: { $0.lowercased().hasPrefix("mailto:") }) {
            try write(to: link)
        } else {
            guard let page else { throw Fault(tr("this message offers no way to unsubscribe")) }
            leftToOpen = page
        }
        try delete(seen: held.hash)
        return leftToOpen
    }

    /// RFC 8058. The address is the sender's choice, so no redirect is followed and no answer is shown.
    private func post(to url: String) throws {
        var request = Request(url, timeout: account.timeout)
        request.body = "List-Unsubscribe=One-Click"
        request.followsRedirects = false
        let status = try HTTPClient.fetch(request).status
        guard status < 400 else { throw Fault(tr("\(url.urlHost) did not take you off its list (HTTP \(status))")) }
    }

    /// The link may choose the subject, by which lists know the subscriber, but nothing else.
    private func write(to link: String) throws {
        let parts = link.dropFirst("mailto:".count).split { "?&".contains($0) }.map(String.init)
        let address = parts.first?.percentDecoded ?? ""
        guard address.isMailAddress else { throw Fault(tr("this message offers no way to unsubscribe")) }
        let subject = parts.first { $0.lowercased().hasPrefix("subject=") }.map {
            String($0.dropFirst(8)).percentDecoded
        }
        let draft = Draft(
            from: account.sender, to: [address], subject: subject?.printable.shortened(to: 200) ?? "unsubscribe",
            text: "unsubscribe", id: account.newMessageID(), at: Timestamp.now.instant)
        do {
            try MailConnection.post(draft.bytes, to: draft.recipients, from: account, key: signIn())
        } catch is MailConnection.MaybeSent {
            throw Fault(tr("sending was cut off; try again"))
        }
    }
}
