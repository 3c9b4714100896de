import Bus
import Client
import Crypto
import Linux
import Messaging
import Text

/// Answers the web app's Messages tab.
enum Tab {
    static func answer(_ action: String, _ form: JSONObject) throws -> JSONObject {
        if action == "count" { return try TextLength(of: form.required("text")).data }
        // The app's unit may not write to the user's contacts.
        if action == "save-contact",
            case let command = Programs.unconfined([Programs.own, "--web"], flags: ["--pipe"]),
            command[0] != Programs.own
        {
            return try JSONObject(
                parsing: Programs.output(of: command[0], Array(command.dropFirst()), input: form.json.description))
        }
        let session = try Session(bus: form.optional("bus"))
        let store = try session.messageStore()
        switch action {
        case "threads":
            let book = try store.addressBook()
            let zone = session.settings.zone
            let threads = try session.threads(in: store).map {
                $0.data(in: book) + JSONObject(["time": zone.time($0.latest.at, seenFrom: session.now)])
            }
            let status = (try? Connection(path: session.bus).sync(topics: [Topic.statusPrefix + "messages"]))?.first?
                .data
            return try JSONObject([
                "threads": threads, "is_on": session.config().route != nil,
                "trouble": status?["state"] == "ok" ? nil : status?["detail"],
            ])
        case "thread": return try thread(form.required("id"), limit: form.required("limit"), in: store, session)
        case "search": return try search(for: form.required("words"), in: store, session)
        case "remind":
            let said = try session.remind(form.required("text"), of: form.required("id"), in: store)
            session.announceMessages()
            return JSONObject(["said": "\(said.opp.name): \(said.headline)"])
        case "find": return try JSONObject(["thread": store.message(form.required("id"))?.thread])
        case "contacts":
            return try JSONObject(["contacts": store.addressBook().contacts.map(\.data), "size_limit": store.sizeLimit])
        case "who":
            let contact = try store.addressBook().contact(with: store.plan.canonical(form.required("address")))
            return JSONObject(["name": contact?.name, "photo": contact?.photo])
        case "attachment":
            return try JSONObject(["bytes": store.attachment(form.required("id")).bytes.base64])
        default:
            defer { session.announceMessages() }
            return try change(action, form, in: store)
        }
    }

    private static func change(_ action: String, _ form: JSONObject, in store: MessageStore) throws -> JSONObject {
        switch action {
        case "send", "draft":
            let files = try form.required("attachments", as: [JSONObject].self).map { file in
                let name: String = try file.required("name")
                guard let bytes = try [UInt8](base64: file.required("bytes")) else {
                    throw Fault("\(name): it is not base64")
                }
                return try Attachment(name: name, type: file.optional("type"), bytes: bytes)
            }
            let book = try store.addressBook()
            let typed = try form.required("to", as: [String].self)
            let numbers = try typed.map { text in
                try action == "send" ? book.number(for: text) : (try? book.number(for: text)) ?? text.printable
            }
            return try store.write(
                form.required("text"), files, to: numbers, isDraft: action == "draft", replacing: form.optional("draft")
            ).data
        case "retry": try store.retry(form.required("id"))
        case "read": for id in try form.required("threads", as: [Int].self) { _ = try store.markRead(thread: id) }
        case "delete":
            for id in try form.optional("threads", as: [Int].self) ?? [] { try store.delete(thread: id) }
            for id in try form.optional("messages", as: [Int].self) ?? [] { try store.delete(message: id) }
        case "save-contact": try saveContact(form, in: store.addressBook())
        default: throw action.json.isNot("an action")
        }
        return [:]
    }

    private static func saveContact(_ form: JSONObject, in book: AddressBook) throws {
        let name: String = try form.required("name")
        let addresses = try form.required("addresses", as: [String].self).map(\.trimmed).filter { !$0.isEmpty }
        guard let id: String = try form.optional("id") else { return try book.create(named: name, with: addresses) }
        try book.change(id, name: name, addresses: addresses)
    }

    /// The threads that have the words in their names, numbers or messages, each with the newest message that does.
    private static func search(for words: String, in store: MessageStore, _ session: Session) throws -> JSONObject {
        let book = try store.addressBook()
        let hits = try Dictionary(store.messages(containing: words, limit: 1000).map { ($0.thread, $0) }) { first, _ in
            first
        }
        let threads = try store.threads().compactMap { thread -> JSONObject? in
            let isNamed = ([thread.title(in: book)] + thread.numbers).contains { $0.folded.contains(words.folded) }
            guard let message = hits[thread.id] ?? (isNamed ? thread.latest : nil) else { return nil }
            return thread.data(in: book).setting("text", to: message.text.shortened(to: 200).json)
                + JSONObject(["time": session.settings.zone.time(message.at, seenFrom: session.now)])
        }
        return JSONObject(["threads": threads])
    }

    private static func thread(_ id: Int, limit: Int, in store: MessageStore, _ session: Session) throws -> JSONObject {
        guard let thread = try store.threads().first(where: { $0.id == id }) else { return [:] }
        let book = try store.addressBook()
        let zone = session.settings.zone
        let messages = try store.messages(in: id, limit: limit).map {
            $0.data
                + JSONObject([
                    "name": $0.sender.map(book.name), "time": zone.time($0.at, seenFrom: session.now),
                    "word": $0.state.word, "expiry": $0.expires.map(zone.dateAndTime),
                ])
        }
        if try store.markRead(thread: id) { session.announceMessages() }
        return try thread.data(in: book)
            + JSONObject([
                "messages": messages, "has_reminders": session.config().value(.threadReminders),
                "people": thread.numbers.map { JSONObject(["number": $0, "name": book.contact(with: $0)?.name]) },
            ])
    }
}
