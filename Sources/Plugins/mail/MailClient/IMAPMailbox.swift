import Bus
import Crypto
import Text

/// An id is `UIDVALIDITY UID`, so one from before the server renumbered its messages matches none.
final class IMAPMailbox: Mailbox {
    let connection: IMAPConnection
    private let folders: IMAPFolders
    /// It has the ids of the messages that are dealt with, but that the server would not move.
    private let files: MailFiles?
    private var validity = 0
    private var count = 0

    init(_ wire: MailConnection, folders names: [MailFolder: String] = [:], files: MailFiles? = nil) throws {
        connection = try IMAPConnection(wire)
        folders = IMAPFolders(connection: connection, chosen: names)
        self.files = files
        try select()
    }

    /// It looks only at the front of the inbox, so a large one costs no more.
    func oldest() throws -> (id: String, arrived: Instant?, count: Int)? {
        let done = Set((files?.state.done ?? []).compactMap { try? uid($0) })
        var passed: [Int] = []
        var first = 1
        var size = 4 + done.count
        while first <= count {
            let replies = try connection.run("FETCH \(first):\(min(count, first + size - 1)) (UID FLAGS INTERNALDATE)")
            let present = replies.filter { $0.isPresent && $0.text.uppercased().contains("INTERNALDATE") }
            for reply in present.sorted(by: { $0.position < $1.position }) {
                guard let uid = reply.number(after: "UID") else { continue }
                guard !done.contains(uid) else {
                    passed.append(uid)
                    continue
                }
                let later = done.filter { $0 > uid }.sorted()
                files?.state.done = (passed + later).map(id)
                return (id(of: uid), reply.arrival, max(1, count + 1 - reply.position - later.count))
            }
            first += size
            size = min(size * 8, 2000)
        }
        files?.state.done = passed.map(id)
        return nil
    }

    func fetch(_ id: String) throws -> [UInt8] {
        let replies = try connection.run("UID FETCH \(uid(id)) (BODY.PEEK[]<0.\(largestMessage)>)")
        guard let bytes = replies.lazy.compactMap(\.literals.first).first, !bytes.isEmpty else {
            throw connection.wire.refusal(tr("it gives nothing for this message"))
        }
        return bytes
    }

    func fetchHeader(_ id: String) throws -> [UInt8]? {
        try connection.runIfAllowed("UID FETCH \(uid(id)) (BODY.PEEK[HEADER])")?.lazy.compactMap(\.literals.first).first
    }

    func find(_ held: FetchedMessage) throws -> String? {
        guard files?.state.done.contains(held.id) != true else { return nil }
        guard let uid = try? uid(held.id) else {
            return try first(among: search(for: held.messageID) + [oldest()?.id].compactMap(\.self), thatIs: held)
        }
        return try isPresent(uid) ? held.id : nil
    }

    func move(_ held: FetchedMessage, at id: String, to folder: MailFolder, isAnswered: Bool) throws {
        // Some servers keep no such marks. The message must still leave the inbox.
        if isAnswered { try connection.runIfAllowed("UID STORE \(uid(id)) +FLAGS.SILENT (\\Answered \\Seen)") }
        try move(id, to: folders.existingOrNew(folder))
        try select()
    }

    func bringBack(_ held: FetchedMessage, from folder: MailFolder) throws -> String? {
        // It is in the inbox if it never left, or if this was cut off before.
        let hasValidID = (try? uid(held.id)) != nil
        if hasValidID, let id = try find(held) { return id }
        if let name = try folders.existing(folder) {
            try visiting(name) {
                if let id = try locate(held) { try move(id, to: "INBOX") }
            }
        }
        return try locate(held)
    }

    /// Some providers put a copy there by themselves.
    func file(reply: [UInt8], id: String) throws {
        let folder = try folders.existingOrNew(.sent)
        try visiting(folder) {
            if try search(for: id).isEmpty { try connection.run("APPEND \(folder) (\\Seen)", literal: reply) }
        }
    }

    private func select(_ folder: String = "INBOX") throws {
        let replies = try connection.run("SELECT \(folder)")
        guard let validity = replies.lazy.compactMap({ $0.number(after: "UIDVALIDITY") }).first else {
            throw connection.wire.garbled
        }
        self.validity = validity
        count = replies.last { $0.text.uppercased().hasSuffix(" EXISTS") }?.position ?? 0
    }

    /// The inbox is selected again afterwards, also after a refusal.
    private func visiting(_ folder: String, _ work: () throws -> Void) throws {
        do {
            try select(folder)
            try work()
        } catch let refusal as ServerRefusal {
            try select()
            throw refusal
        }
        try select()
    }

    private func id(of uid: Int) -> String { "\(validity) \(uid)" }

    private func uid(_ id: String) throws -> Int {
        guard let uid = Topic.name(in: id, after: "\(validity) ").flatMap({ Int($0) }) else {
            throw Fault(tr("the inbox has changed; look again"))
        }
        return uid
    }

    private func isPresent(_ uid: Int) throws -> Bool {
        try connection.run("UID FETCH \(uid) (UID FLAGS)").contains { $0.isPresent && $0.number(after: "UID") == uid }
    }

    /// Empty also where the server cannot search.
    private func search(for messageID: String?) throws -> [String] {
        guard let messageID else { return [] }
        let command = "UID SEARCH UNDELETED HEADER Message-ID \(IMAPConnection.quoted("<\(messageID)>"))"
        let replies = try connection.runIfAllowed(command)?.filter { $0.text.uppercased().hasPrefix("* SEARCH") } ?? []
        return try replies.flatMap { $0.text.split(separator: " ").compactMap { Int($0) } }.suffix(5).filter(isPresent)
            .map(id)
    }

    /// Looks in the selected folder, by its Message-ID and among the last to have come.
    private func locate(_ held: FetchedMessage) throws -> String? {
        let replies = count == 0 ? [] : try connection.run("FETCH \(max(1, count - 4)):\(count) (UID FLAGS)")
        let newest = replies.filter(\.isPresent).compactMap { $0.number(after: "UID") }.sorted(by: >).map(id)
        let alike = try search(for: held.messageID)
        if held.isPlaceholder, let id = alike.last { return id }
        return try first(among: alike + newest, thatIs: held)
    }

    /// One that cannot be fetched can only be told by being so.
    private func first(among ids: [String], thatIs held: FetchedMessage) throws -> String? {
        try ids.first { id in
            do { return try Crypto.hash(fetch(id)) == held.hash } catch is ServerRefusal { return held.isPlaceholder }
        }
    }

    /// A plain EXPUNGE would also take whatever another program has marked. Without UIDPLUS this one stays, marked.
    private func move(_ id: String, to folder: String) throws {
        let uid = try uid(id)
        guard !connection.abilities.contains("MOVE") else {
            try connection.run("UID MOVE \(uid) \(folder)")
            return
        }
        try connection.run("UID COPY \(uid) \(folder)")
        try connection.run("UID STORE \(uid) +FLAGS.SILENT (\\Deleted)")
        if connection.abilities.contains("UIDPLUS") { try connection.runIfAllowed("UID EXPUNGE \(uid)") }
    }
}

extension IMAPConnection.Reply {
    fileprivate var position: Int { number(after: "*") ?? 0 }

    fileprivate var isPresent: Bool {
        text.uppercased().contains(" FETCH ") && !text.uppercased().contains("\\DELETED")
    }

    /// From `"17-Jul-2027 02:44:25 -0700"`.
    fileprivate var arrival: Instant? {
        let parts = (text.split(separator: "\"").dropFirst().first ?? "").split(separator: " ")
        let date = parts.first?.split(separator: "-") ?? []
        guard parts.count == 3, date.count == 3, let day = Int(date[0]),
            let month = Day.monthNames.firstIndex(where: { $0.prefix(3).folded == date[1].folded })
        else { return nil }
        return Timestamp("\(date[2])-\((month + 1).padded(to: 2))-\(day.padded(to: 2))T\(parts[1])\(parts[2])")?.instant
    }
}
