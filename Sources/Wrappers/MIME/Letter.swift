import Bus
internal import CGMime
import Text

/// A mail message, read by GMime. No text in it has a control character, and only the body has line breaks.
package struct Letter: Sendable {
    static let setUp: Void = g_mime_init()
    private static let mostRecipients = 500

    package private(set) var from = ""
    package private(set) var fromName = ""
    /// The addresses in Reply-To, or else the sender's.
    package private(set) var replyTo: [String] = []
    package private(set) var to: [String] = []
    package private(set) var cc: [String] = []
    package private(set) var subject = ""
    package private(set) var date: Instant?
    package private(set) var messageID: String?
    private(set) var references: [String] = []
    package private(set) var body = ""
    package private(set) var attachments: [String] = []
    /// The iCalendar texts of its invitations, as they came.
    package private(set) var calendars: [String] = []
    /// The addresses in List-Unsubscribe.
    package private(set) var unsubscribing: [String] = []
    package private(set) var unsubscribesInOneClick = false

    /// Nil for what is no message at all.
    package init?(_ bytes: [UInt8]) {
        Self.setUp
        let whole = bytes.narrowed
        let start = whole.dropFirst(whole.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0).drop { $0 <= 0x20 }
        let stream = Self.mendingWords(in: start.contains(10) ? Array(start) : start.map { $0 == 13 ? 10 : $0 })
            .withUnsafeBytes {
                g_mime_stream_mem_new_with_buffer($0.baseAddress?.assumingMemoryBound(to: CChar.self), $0.count)
            }
        let parser = g_mime_parser_new_with_stream(stream)
        defer {
            g_object_unref(parser)
            g_object_unref(stream)
        }
        guard let message = g_mime_parser_construct_message(parser, nil) else { return nil }
        defer { g_object_unref(message) }
        let senders = Self.mailboxes(in: g_mime_message_get_from(message))
        (from, fromName) = senders.first ?? ("", "")
        let others = Self.mailboxes(in: g_mime_message_get_reply_to(message))
        replyTo = (others.isEmpty ? Array(senders.prefix(1)) : others).prefix(20).map(\.address)
        to = Self.mailboxes(in: g_mime_message_get_to(message)).prefix(Self.mostRecipients).map(\.address)
        cc = Self.mailboxes(in: g_mime_message_get_cc(message)).prefix(Self.mostRecipients).map(\.address)
        subject = Self.line(g_mime_message_get_subject(message))
        func header(_ name: String) -> String { Self.line(g_mime_object_get_header(opp_as_object(message), name)) }
        unsubscribing = header("List-Unsubscribe").split(separator: "<").map { entry in
            entry.prefix { $0 != ">" }.filter { !$0.isWhitespace }
        }
        unsubscribing.removeAll { !$0.contains(":") }
        unsubscribesInOneClick = header("List-Unsubscribe-Post").lowercased().contains("one-click")
        date = g_mime_message_get_date(message).map { Instant(seconds: Int(g_date_time_to_unix($0))) }
        func ids(_ name: String) -> [String] {
            let all: [String] = header(name).split(separator: "<").map { String($0.prefix { $0 != ">" }) }
            return all.filter { (id: String) in
                (1..<250).contains(id.count) && id.allSatisfy { $0.isASCII && !$0.isWhitespace }
            }
        }
        messageID = ids("Message-ID").first
        references = ids("References").isEmpty ? ids("In-Reply-To") : ids("References")
        let content = Content(of: g_mime_message_get_mime_part(message))
        body =
            content.texts.joined(separator: "\n\n").lines.map { Self.cleaned($0.replacing("\t", with: "    ")) }.joined(
                separator: "\n"
            ).trimmed
        attachments = content.attachments
        calendars = content.calendars
    }

    package mutating func putFirst(_ text: String) { body = (text.printableLines + "\n\n" + body).trimmed }

    /// For one that the server has, but that cannot be read. It can still be deleted.
    package init(unreadable bytes: [UInt8]) { body = String(savedAs: Array(bytes.prefix(10_000))).printableLines }

    package var data: JSONObject {
        JSONObject([
            "from": from, "from_name": fromName, "reply_to": replyTo.joined(separator: ", "), "subject": subject,
            "date": date, "body": body, "attachments": attachments, "to": to, "cc": cc,
        ])
    }

    static func line(_ text: UnsafePointer<CChar>?) -> String {
        cleaned(text.map { String(cString: $0) } ?? "").trimmed
    }

    /// GMime joins neighbouring encoded words before it decodes them, and in base64 stops at the first one's padding. So those
    /// in the header are written in the other encoding. Each is also given the name of the charset that is meant.
    private static func mendingWords(in bytes: [UInt8]) -> [UInt8] {
        let end =
            [[10, 10], [10, 13, 10]].compactMap { bytes.prefix(1 << 18).firstRange(of: $0)?.lowerBound }.min()
            ?? min(bytes.count, 1 << 18)
        var pieces = bytes[..<end].split(separator: UInt8(ascii: "?"), omittingEmptySubsequences: false).map(Array.init)
        for index in pieces.indices.dropFirst(2).dropLast(2)
        where [[66], [98]].contains(pieces[index]) && pieces[index - 2].last == 61 && pieces[index + 2].first == 61
            && pieces[index + 1].count > 1
        {
            var size: gsize = 0
            let decoded = g_base64_decode(String(decoding: pieces[index + 1], as: UTF8.self) + "==", &size)
            defer { g_free(decoded) }
            pieces[index] = Array("Q".utf8)
            let word = Array(UnsafeBufferPointer(start: decoded, count: Int(size)))
            pieces[index + 1] = Charset.mended(word, in: String(decoding: pieces[index - 1], as: UTF8.self)).flatMap {
                ("=" + String(0x100 + Int($0), radix: 16, uppercase: true).dropFirst()).utf8
            }
        }
        for index in pieces.indices.dropFirst().dropLast(3)
        where pieces[index - 1].last == 61 && pieces[index + 1].count == 1 {
            let name = String(decoding: pieces[index], as: UTF8.self)
            if Charset.meant(by: name) != name { pieces[index] = Array(Charset.meant(by: name).utf8) }
        }
        return Array(pieces.joined(separator: "?".utf8)) + Array(bytes[end...])
    }

    /// Right-to-left mail is full of marks of direction, which are better left out than shown as faults.
    private static func cleaned(_ text: some StringProtocol) -> String {
        String(String.UnicodeScalarView(text.unicodeScalars.filter { !$0.properties.isBidiControl })).printable
    }

    private static func mailboxes(in list: UnsafeMutablePointer<InternetAddressList>?) -> [(
        address: String, name: String
    )] {
        guard let list else { return [] }
        return (0..<internet_address_list_length(list)).flatMap { index in
            let entry = internet_address_list_get_address(list, index)
            guard let address = opp_mailbox(entry) else { return mailboxes(in: opp_members(entry)) }
            return [(line(address), line(internet_address_get_name(entry)))]
        }
    }
}
