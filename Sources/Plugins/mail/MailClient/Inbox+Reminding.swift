import Bus
import Client
import Opps
import Settings
import Text

extension Inbox {
    /// Files the message, and adds a thing to do that brings it back. The Opp has only what the sentence says.
    package func remind(_ words: String, seen: String? = nil) throws -> SaidBack {
        guard try session.config().value(.mailReminders) else {
            throw Fault(tr("reminders of mail are switched off; \"opp config set mail.remind on\" switches them on"))
        }
        let held = try meant(seen)
        guard (state.outgoing?.stage ?? .typed) == .typed else {
            throw Fault(tr("finish the reply to this message first"))
        }
        // An Opp must not be left behind by a server that cannot be reached.
        _ = try mailbox()
        let said = try session.addReminder(words, otherwiseNamed: tr("Answer a mail"))
        let key = try session.engine().tracker(named: said.opp.name).key
        files.state.reminders.append(MailReminder(message: withKeptReply(held), opp: key))
        try files.save()
        try putAway(held, in: .archive)
        return said
    }

    /// They come one at a time, since only the first can go ahead of the inbox.
    func bringBackWhatIsDue() throws {
        guard !state.reminders.isEmpty, state.outgoing == nil, state.current?.hasReturned != true else { return }
        let engine = try session.engine()
        files.state.reminders.removeAll { engine.standing(ofReminder: $0.opp) == .needless }
        let index = state.reminders.firstIndex { engine.standing(ofReminder: $0.opp) == .due }
        guard let index else { return }
        try bringBack(state.reminders[index].message, from: .archive)
        files.state.reminders.remove(at: index)
    }
}
