import Bus
import Crypto
import Text

/// An id is `UIDVALIDITY UID`, so one from before the server renumbered its messages matches none.
final class IMAPMailbox: Mailbox {
    private enum Folder: String {
        case trash = "Trash"
        case sent = "Sent"
        case archive = "Archive"

        /// Gmail archives to the folder of all mail.
        var marks: [String] { ["\\" + rawValue.uppercased()] + (self == .archive ? ["\\ALL"] : []) }
        var names: [String] {
            switch self {
            case .trash: ["trash", "deleted items", "deleted messages"]
            case .sent: ["sent", "sent items", "sent messages"]
            case .archive: ["archive", "archives"]
            }
        }
    }

    let connection: IMAPConnection
    private var validity = 0
    private var count = 0

    init(_ wire: MailConnection) throws {
        connection = try IMAPConnection(wire)
        try select()
    }

    /// It looks only at the front of the inbox, so a large one costs no more.
    func oldest() throws -> (id: String, arrived: Instant?, count: Int)? {
        var first = 1
        var size = 4
        while first <= count {
            let replies = try connection.run("FETCH \(first):\(min(count, first + size - 1)) (UID FLAGS INTERNALDATE)")
            let present = replies.filter { $0.isPresent && $0.text.uppercased().contains("INTERNALDATE") }
            if let reply = present.min(by: { ($0.number(after: "*") ?? 0) < ($1.number(after: "*") ?? 0) }),
                let uid = reply.number(after: "UID")
            {
                return ("\(validity) \(uid)", reply.arrival, count + 1 - (reply.number(after: "*") ?? 1))
            }
            first = first + size
            size = min(size * 8, 2000)
        }
        return nil
    }

    func fetch(_ id: String) throws -> [UInt8] {
        try connection.run("UID FETCH \(uid(id)) (BODY.PEEK[]<0.\(largestMessage)>)").lazy.compactMap(\.literals.first)
            .first ?? []
    }

    func find(_ held: FetchedMessage) throws -> String? {
        if let uid = try? uid(held.id) {
            return try connection.run("UID FETCH \(uid) (UID FLAGS)").contains {
                $0.isPresent && $0.number(after: "UID") == uid
            } ? held.id : nil
        }
        let alike = try held.messageID.map(search)?.prefix(5).map { "\(validity) \($0)" } ?? []
        return try (alike + [oldest()?.id].compactMap { $0 }).first { try Crypto.hash(fetch($0)) == held.hash }
    }

    func delete(_ id: String) throws { try move(id, to: name(of: .trash)) }

    func archive(_ id: String) throws {
        do {
            try connection.run("UID STORE \(uid(id)) +FLAGS.SILENT (\\Answered \\Seen)")
        } catch is IMAPConnection.Refused {
            // Some servers keep no such marks. The message must still leave the inbox.
        }
        try move(id, to: name(of: .archive) ?? create(.archive))
    }

    /// Some providers put a copy there by themselves.
    func file(reply: [UInt8], id: String) throws {
        let folder = try name(of: .sent) ?? create(.sent)
        try connection.run("EXAMINE \(folder)")
        if try search(id).isEmpty { try connection.run("APPEND \(folder) (\\Seen)", literal: reply) }
        try select()
    }

    private func select() throws {
        let replies = try connection.run("SELECT INBOX")
        guard let validity = replies.lazy.compactMap({ $0.number(after: "UIDVALIDITY") }).first else {
            throw connection.wire.garbled
        }
        self.validity = validity
        count = replies.last { $0.text.uppercased().hasSuffix(" EXISTS") }?.number(after: "*") ?? 0
    }

    private func uid(_ id: String) throws -> Int {
        guard let uid = Topic.name(in: id, after: "\(validity) ").flatMap({ Int($0) }) else {
            throw Fault(tr("the inbox has changed; look again"))
        }
        return uid
    }

    private func search(_ messageID: String) throws -> [Int] {
        try connection.run("UID SEARCH UNDELETED HEADER Message-ID \(IMAPConnection.quoted("<\(messageID)>"))").filter {
            $0.text.uppercased().hasPrefix("* SEARCH")
        }
        .flatMap { $0.text.split(separator: " ").compactMap { Int($0) } }
    }

    /// A plain EXPUNGE would also take whatever another program has marked. Without UIDPLUS this one stays, marked.
    private func move(_ id: String, to folder: String?) throws {
        let uid = try uid(id)
        if let folder, connection.abilities.contains("MOVE") {
            try connection.run("UID MOVE \(uid) \(folder)")
        } else {
            if let folder { try connection.run("UID COPY \(uid) \(folder)") }
            try connection.run("UID STORE \(uid) +FLAGS.SILENT (\\Deleted)")
            if connection.abilities.contains("UIDPLUS") { try connection.run("UID EXPUNGE \(uid)") }
        }
        try select()
    }

    /// As it is written in a command.
    private func name(of folder: Folder) throws -> String? {
        let all = try connection.run("LIST \"\" \"*\"").compactMap { reply -> (marks: [String], name: String)? in
            let parts = reply.text.split(separator: ") ", maxSplits: 1)
            guard parts.count == 2, reply.text.uppercased().hasPrefix("* LIST"),
                let name = parts[1].split(separator: " ", maxSplits: 1).last
            else { return nil }
            let marks = parts[0].uppercased().split { " (".contains($0) }.map(String.init)
            return marks.contains("\\NOSELECT")
                ? nil
                : (
                    marks,
                    reply.literals.first.map { IMAPConnection.quoted(String(decoding: $0, as: UTF8.self)) }
                        ?? String(name)
                )
        }
        let marked = folder.marks.lazy.compactMap { mark in all.first { $0.marks.contains(mark) } }.first
        return
            (marked
            ?? all.first {
                folder.names.contains(
                    String($0.name.lowercased().filter { $0 != "\"" }.trimmingPrefix("inbox.").trimmingPrefix("inbox/"))
                )
            })?.name
    }

    /// Some servers keep all folders under the inbox.
    private func create(_ folder: Folder) throws -> String {
        do { try connection.run("CREATE \(folder.rawValue)") } catch is IMAPConnection.Refused {
            try connection.run("CREATE INBOX.\(folder.rawValue)")
            return "INBOX." + folder.rawValue
        }
        return folder.rawValue
    }
}

extension IMAPConnection.Reply {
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
