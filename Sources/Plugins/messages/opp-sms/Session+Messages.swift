import Bus
import Client
import Messaging
import Text

extension Session {
    func messageStore() throws -> MessageStore { try MessageStore(config()) }

    /// Has the plugin, and any open page, look at the database.
    func announceMessages() { try? Connection(path: bus).publish(Line(topic: Topic.messagesChanged, data: nil)) }

    /// Those whose reminders have come are unread again.
    func threads(in store: MessageStore) throws -> [MessageThread] {
        for opp in try store.remindingOpps() {
            let standing = try engine().standing(ofReminder: opp)
            guard standing != .waiting else { continue }
            try store.endReminder(of: opp, bringingBack: standing == .due)
            announceMessages()
        }
        return try store.threads()
    }

    func remind(_ words: String, of thread: Int, in store: MessageStore) throws -> SaidBack {
        guard try config().value(.threadReminders) else {
            throw Fault(
                tr("reminders of threads are switched off; \"opp config set messages.remind on\" switches them on"))
        }
        let said = try addReminder(words, otherwiseNamed: tr("Answer a message"))
        try store.putAway(thread: thread, until: engine().tracker(named: said.opp.name).key)
        return said
    }

    /// The message once it has gone or failed, or as it is if that cannot happen now.
    func outcome(of id: Int, in store: MessageStore) throws -> TextMessage? {
        let status = Topic.statusPrefix + "messages"
        guard let connection = try? Connection(path: bus),
            try connection.sync(topics: ["messages", status]).contains(where: {
                $0.topic == status && $0.data?["state"] == "ok"
            })
        else {
            announceMessages()
            return try store.message(id)
        }
        announceMessages()
        let deadline = ContinuousClock.now + .seconds(30)
        // An MMS may take long, so it is enough that it is on its way.
        while let message = try store.message(id),
            message.attachments.isEmpty ? [.waiting, .sending].contains(message.state) : message.state == .waiting,
            try connection.receive(timeout: min(deadline - .now, .seconds(message.attachments.isEmpty ? 30 : 3))) != nil
        {}
        return try store.message(id)
    }
}
