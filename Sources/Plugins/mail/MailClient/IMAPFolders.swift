import Bus
import Crypto
import Text

/// Finds a server's Trash, Sent and Archive, or makes them. A name is given as it is written in a command.
struct IMAPFolders {
    private struct Entry {
        let marks: [String]
        let written: String
        /// Without the inbox before it, and in small letters.
        let plain: String
    }

    let connection: IMAPConnection
    /// The names that the user has set.
    let chosen: [MailFolder: String]

    func existing(_ folder: MailFolder) throws -> String? {
        let all = try list()
        if let name = chosen[folder] { return all.first { $0.plain == Self.plain(name) }?.written }
        // Gmail archives to the folder of all mail. Elsewhere that may be only a view.
        let isGmail = folder == .archive && connection.abilities.contains("X-GM-EXT-1")
        let marks = ["\\" + folder.rawValue.uppercased()] + (isGmail ? ["\\ALL", "\\ALLMAIL"] : [])
        let marked = marks.lazy.compactMap { mark in all.first { $0.marks.contains(mark) } }.first
        return (marked ?? folder.usualNames.lazy.compactMap { name in all.first { $0.plain == name } }.first)?.written
    }

    func existingOrNew(_ folder: MailFolder) throws -> String {
        if let name = try existing(folder) { return name }
        let name = chosen[folder] ?? folder.rawValue.capitalised
        guard name.allSatisfy({ $0.isASCII && $0 != "&" }) else {
            throw ServerRefusal(description: tr("there is no folder \"\(name)\""))
        }
        var refusal: (any Error)?
        // Some servers keep all folders under the inbox, and not all of those say so.
        for prefix in try namespace().map({ [$0] }) ?? ["", "INBOX.", "INBOX/"] {
            let written = IMAPConnection.quoted(prefix + name)
            do {
                try connection.run("CREATE \(written)")
                try connection.runIfAllowed("SUBSCRIBE \(written)")
                return written
            } catch let error as ServerRefusal {
                refusal = refusal ?? error
            }
        }
        throw refusal ?? connection.wire.garbled
    }

    /// What the names of the user's own folders start with. Nil if the server does not say.
    private func namespace() throws -> String? {
        guard connection.abilities.contains("NAMESPACE") else { return nil }
        let reply = try connection.runIfAllowed("NAMESPACE")?.first {
            $0.text.uppercased().hasPrefix("* NAMESPACE ((\"")
        }
        return reply.map { String($0.text.drop { $0 != "\"" }.dropFirst().prefix { $0 != "\"" }) }
    }

    /// A plain LIST need not have the marks.
    private func list() throws -> [Entry] {
        let plain = "LIST \"\" \"*\""
        var replies: [IMAPConnection.Reply]?
        if connection.abilities.contains("SPECIAL-USE") {
            replies = try connection.runIfAllowed(plain + " RETURN (SPECIAL-USE)")
        } else if connection.abilities.contains("XLIST") {
            replies = try connection.runIfAllowed("X" + plain)
        }
        return try (replies ?? connection.run(plain)).compactMap { reply in
            guard let match = reply.text.firstMatch(of: #/^(?i)\* X?LIST \((.*?)\) \S+ ("(?:[^"\\]|\\.)*"|\S+)/#) else {
                return nil
            }
            let marks = match.1.uppercased().split(separator: " ").map(String.init)
            guard !marks.contains("\\NOSELECT"), !marks.contains("\\NONEXISTENT") else { return nil }
            let literal = reply.literals.first.map { IMAPConnection.quoted(String(decoding: $0, as: UTF8.self)) }
            let written = literal ?? String(match.2)
            return Entry(marks: marks, written: written, plain: Self.plain(Self.decoded(written.filter { $0 != "\"" })))
        }
    }

    private static func plain(_ name: String) -> String {
        String(name.lowercased().trimmingPrefix("inbox.").trimmingPrefix("inbox/"))
    }

    /// IMAP writes other letters as UTF-16 in base64, between `&` and `-`.
    private static func decoded(_ name: String) -> String {
        name.replacing(#/&([^-]*)-/#) { match in
            let bytes = [UInt8](base64: String(match.1).replacing(",", with: "/")) ?? []
            let units = stride(from: 1, to: bytes.count, by: 2).map { UInt16(bytes[$0 - 1]) << 8 | UInt16(bytes[$0]) }
            return match.1.isEmpty ? "&" : String(decoding: units, as: UTF16.self)
        }
    }
}

extension MailFolder {
    /// For a server that marks no folder.
    fileprivate var usualNames: [String] {
        switch self {
        case .trash:
            [
                "trash", "deleted items", "deleted messages", "papperskorg", "papperskorgen", "borttaget", "papierkorb",
                "gelöschte elemente", "gelöschte objekte", "corbeille", "éléments supprimés", "papelera",
                "elementos eliminados", "cestino", "prullenbak", "verwijderde items", "корзина", "已删除",
            ]
        case .sent:
            [
                "sent", "sent items", "sent messages", "skickat", "gesendet", "gesendete elemente", "gesendete objekte",
                "envoyés", "éléments envoyés", "enviados", "elementos enviados", "posta inviata", "verzonden items",
                "отправленные", "已发送",
            ]
        case .archive: ["archive", "archives", "arkiv", "archiv", "archivo", "archivio", "archief", "архив"]
        }
    }
}
