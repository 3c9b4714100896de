import Bus
import Text

extension Letter {
    /// Those who get a reply to all, and not a plain one.
    package func others(than own: String) -> [String] {
        var seen = Set((replyTo + [own]).map { $0.lowercased() })
        return (to + cc).filter { $0.isMailAddress && seen.insert($0.lowercased()).inserted }
    }

    /// A message in the same thread, with this one quoted beneath the text.
    package func reply(
        saying text: String, from sender: Draft.Sender, toAll: Bool = false, id: String, at time: Instant
    )
        throws -> Draft
    {
        guard !replyTo.isEmpty, replyTo.allSatisfy(\.isMailAddress) else {
            throw Fault(tr("this message has no address to reply to"))
        }
        let quote = body.lines.map { ($0.isEmpty || $0.first == ">" ? ">" : "> ") + $0 }
        let own = text.filter { $0 != "\0" }.withPlainLineEnds.trimmed
        let lines = [own, "", tr("\(fromName.isEmpty ? from : fromName) wrote:")] + quote
        let thread = messageID.map { Array(references.prefix(1) + references.dropFirst().suffix(18)) + [$0] }
        return Draft(
            from: sender, to: replyTo, copyingTo: toAll ? others(than: sender.address) : [],
            subject: subject.lowercased().hasPrefix("re:") ? subject : "Re: " + subject,
            text: lines.joined(separator: "\n"), id: id, thread: thread ?? [], at: time)
    }
}
