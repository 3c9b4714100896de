import Bus
import Client
import Commands
import Daemon
import Linux
import Messaging
import Notation
import Text

extension Subcommand {
    static let list = Subcommand(Usage("opp sms list", summary: tr("List the threads"), flags: .usual)) { arguments in
        let session = Session(arguments)
        let store = try session.messageStore()
        let book = try store.addressBook()
        let zone = session.settings.zone
        var table = Table(tr("WITH"), tr("WHEN"), tr("STATE"), tr("LATEST"))
        for thread in try session.threads(in: store) {
            let marks = [
                thread.unread > 0 ? tr("unread") : nil, thread.hasDraft ? tr("draft") : nil,
                thread.hasFailure ? tr("not sent") : nil,
            ]
            table.add(
                [
                    .init(thread.title(in: book).shortened(to: 30), thread.unread > 0 ? .bold : .plain),
                    .init(zone.time(thread.latest.at, seenFrom: session.now)),
                    .init(marks.compactMap { $0 }.joined(separator: ", "), thread.hasFailure ? .red : .plain),
                    .init(thread.latest.summary.shortened(to: 60)),
                ], thread.data(in: book))
        }
        try table.print(
            in: session,
            ifEmpty: session.config().route != nil
                ? tr("No messages yet") : tr("Messages are off. Run \"opp config set messages on\"."))
    }

    static let show = Subcommand(
        Usage(
            "opp sms show", operands: "WHO", summary: tr("Show a thread, and mark it as read"), flags: .usual,
            details: who)
    ) { arguments in
        let session = Session(arguments)
        let store = try session.messageStore()
        let book = try store.addressBook()
        let zone = session.settings.zone
        let thread = try store.thread(with: arguments.operands[0])
        var table = Table("ID", tr("WHEN"), tr("FROM"), tr("STATE"), tr("TEXT"))
        for message in try store.messages(in: thread.id, limit: -1) {
            table.add(
                [
                    "\(message.id)", .init(zone.time(message.at, seenFrom: session.now)),
                    .init(message.sender.map(book.name) ?? tr("you")),
                    .init(message.state.word, message.state == .failed ? .red : .dim), .init(message.summary),
                ], message.data)
        }
        try table.print(in: session, ifEmpty: "")
        if try store.markRead(thread: thread.id) { session.announceMessages() }
    }

    static let send = Subcommand(
        Usage(
            "opp sms send", operands: "WHO TEXT [FILE...]", summary: tr("Send an SMS, or with files an MMS"),
            flags: .usual, details: who,
            examples: [#"opp sms send "+46701740605,Sam" "On my way" map.png"#])
    ) { arguments in
        let session = Session(arguments)
        let store = try session.messageStore()
        guard try session.config().route != nil else {
            throw Fault(tr("Messages are off. Run \"opp config set messages on\"."))
        }
        let book = try store.addressBook()
        let typed = arguments.operands[0].split { ",;".contains($0) }.map(\.trimmed)
        let numbers = try typed.map(book.number(for:))
        for (words, number) in zip(typed, numbers) where words.contains(where: \.isLetter) {
            let meant = book.fullName(of: number)
            if meant.folded != words.folded { Console.complain(tr("\"\(words)\" is \(meant).")) }
        }
        let files = try arguments.operands.dropFirst(2).map {
            try Attachment(name: $0, bytes: Files.bytes(at: $0, limit: 64 << 20))
        }
        try session.reportOutcome(of: store.write(arguments.operands[1], files, to: numbers).id, in: store)
    }

    static let retry = Subcommand(
        Usage(
            "opp sms retry", operands: "ID", summary: tr("Send a failed message again, or download an MMS"),
            flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let id = try Literal.count(arguments.operands[0], in: 1...1_000_000_000)
        let store = try session.messageStore()
        try store.retry(id)
        try session.reportOutcome(of: id, in: store)
    }

    static let save = Subcommand(
        Usage("opp sms save", operands: "ID FOLDER", summary: tr("Save a message's attachments"), flags: .usual)
    ) { arguments in
        let session = Session(arguments)
        let store = try session.messageStore()
        guard let message = try store.message(Literal.count(arguments.operands[0], in: 1...1_000_000_000)) else {
            throw Fault(tr("This message has been deleted."))
        }
        guard !message.attachments.isEmpty else { throw Fault(tr("there is no such attachment")) }
        let paths = message.attachments.map { "\(arguments.operands[1])/\($0.id)-\($0.name)" }
        for (path, file) in zip(paths, message.attachments) {
            try Files.replace(path, with: store.attachment(file.id).bytes)
        }
        try session.report(paths.joined(separator: "\n"), JSONObject(["files": paths]))
    }

    static let delete = Subcommand(
        Usage(
            "opp sms delete", operands: "WHO", summary: tr("Delete a thread"),
            flags: [.init("--message ID", tr("only this message of it")), .yes] + .usual, details: who)
    ) { arguments in
        let session = Session(arguments)
        let store = try session.messageStore()
        let thread = try store.thread(with: arguments.operands[0])
        if let id = try arguments.value("--message", { try Literal.count($0, in: 1...1_000_000_000) }) {
            guard try store.message(id)?.thread == thread.id else { throw Fault(tr("This message has been deleted.")) }
            try store.delete(message: id)
        } else {
            try Prompt.confirm(tr("Delete all messages with \(thread.title(in: store.addressBook()))?"), arguments)
            try store.delete(thread: thread.id)
        }
        session.announceMessages()
        try session.report(tr("Deleted."), JSONObject(["thread": thread.id]))
    }

    static let remind = Subcommand(
        Usage(
            "opp sms remind", operands: "WHO SENTENCE...",
            summary: tr("Put a thread away until a reminder brings it back"),
            flags: .usual, details: tr("It needs the setting messages.remind. The reminder has only what you type."),
            examples: ["opp sms remind Sam tomorrow at 9"])
    ) { arguments in
        let session = Session(arguments)
        let store = try session.messageStore()
        let thread = try store.thread(with: arguments.operands[0])
        let said = try session.remind(arguments.operands.dropFirst().joined(separator: " "), of: thread.id, in: store)
        session.announceMessages()
        try session.report(
            "\(said.opp.name): \(said.headline)", JSONObject(["thread": thread.id, "opp": said.opp.name]))
    }

    static let count = Subcommand(
        Usage("opp sms count", operands: "TEXT", summary: tr("Count the parts that a text takes"), flags: [.json])
    ) { arguments in
        let length = TextLength(of: arguments.operands[0])
        try Session(arguments).report(
            tr("Parts: \(length.parts). Left in the last: \(length.left).") + " "
                + (length.isGSM ? "(GSM-7)" : "(UCS-2)"), length.data)
    }

    static let contacts = Subcommand(Usage("opp sms contacts", summary: tr("List the contacts"), flags: .usual)) {
        arguments in
        let session = Session(arguments)
        var table = Table(tr("NAME"), tr("NUMBERS"))
        for contact in try session.messageStore().addressBook().contacts {
            table.add(
                [.init(contact.name), .init(contact.phones.map(\.number).joined(separator: ", "))],
                contact.data.setting("id", to: nil))
        }
        try table.print(in: session, ifEmpty: tr("There are no vCards in \(session.config().value(.contacts))."))
    }

    private static let who = tr("WHO is numbers or contacts' names, with commas between them.")
}

extension TextMessage {
    fileprivate var summary: String {
        (attachments.map { "[\($0.name)]" } + [expires == nil ? text : "[MMS]"]).joined(separator: " ").trimmed
    }
}

extension MessageStore {
    fileprivate func thread(with who: String) throws -> MessageThread {
        let all = try threads()
        let book = try addressBook()
        let wanted = who.trimmed.folded
        if let named = all.first(where: { $0.numbers.map(book.name).joined(separator: ", ").folded == wanted }) {
            return named
        }
        if let titled = all.first(where: { $0.title(in: book).folded == wanted }) { return titled }
        let numbers = try Set(who.split { ",;".contains($0) }.map { try book.number(for: String($0)) })
        guard let thread = all.first(where: { Set($0.numbers) == numbers }) else {
            throw Fault(tr("there are no messages with \(who)"))
        }
        return thread
    }
}

extension Session {
    fileprivate func reportOutcome(of id: Int, in store: MessageStore) throws {
        guard let message = try outcome(of: id, in: store) else { throw Fault(tr("This message has been deleted.")) }
        guard message.state != .failed else {
            throw Fault(tr("it is not sent: \(message.error ?? ""); try \"opp sms retry \(id)\""))
        }
        try report(message.state.word, message.data)
    }
}
