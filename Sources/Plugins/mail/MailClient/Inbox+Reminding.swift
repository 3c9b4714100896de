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
        files.state.reminders.append(MailReminder(message: held, opp: key))
        try files.save()
        try putAway(held, in: .archive)
        return said
    }

    /// They come one at a time, since only the first can go ahead of the inbox.
    func bringBackWhatIsDue() throws {
        guard !state.reminders.isEmpty, state.outgoing == nil, state.current?.hasReturned != true else { return }
        let engine = try session.engine()
        let trackers = Dictionary(engine.trackers.map { ($0.key, $0) }) { first, _ in first }
        // What is done before its time stays filed. Whatever else has become of the Opp, its message is not forgotten.
        files.state.reminders.removeAll { trackers[$0.opp].map { $0.isFinished && $0.state.lastFired == nil } == true }
        let index = state.reminders.firstIndex { reminder in
            guard let tracker = trackers[reminder.opp] else { return true }
            return tracker.state.lastFired != nil || engine.isOverdue(tracker)
        }
        guard let index else { return }
        try bringBack(state.reminders[index].message, from: .archive)
        files.state.reminders.remove(at: index)
    }
}
