internal import CGMime
import HTML
import Text

/// The text of a tree of parts, and the names of what else is in it.
struct Content {
    private static let depthLimit = 20
    private static let textLimit = 1 << 20

    private(set) var texts: [String] = []
    private(set) var attachments: [String] = []
    /// The texts of its invitations.
    private(set) var calendars: [String] = []

    init(of object: UnsafeMutablePointer<GMimeObject>?, depth: Int = 0) {
        guard let object, depth < Self.depthLimit else { return }
        let kind = g_mime_object_get_content_type(object)
        func isOf(_ type: String, _ subtype: String) -> Bool { g_mime_content_type_is_type(kind, type, subtype) != 0 }
        let name = Letter.line(opp_as_part(object).flatMap { g_mime_part_get_filename($0) })
        let isAttached = Letter.line(g_mime_object_get_disposition(object)).lowercased() == "attachment"
        if let multipart = opp_as_multipart(object) {
            let children = (0..<min(g_mime_multipart_get_count(multipart), 500)).map {
                g_mime_multipart_get_part(multipart, $0)
            }
            let parts = children.map { Content(of: $0, depth: depth + 1) }
            let all = parts.map(\.texts).filter { !$0.isEmpty }
            texts = Array((isOf("multipart", "alternative") ? [Self.best(of: all)] : all).joined())
            calendars = parts.flatMap(\.calendars)
            attachments = parts.flatMap(\.attachments)
        } else if let inner = opp_as_message_part(object).flatMap({ g_mime_message_part_get_message($0) }) {
            let content = Content(of: g_mime_message_get_mime_part(inner), depth: depth + 1)
            let subject = Letter.line(g_mime_message_get_subject(inner))
            texts = isAttached ? [] : ["—— \(subject) ——"] + content.texts
            attachments = isAttached ? [subject + ".eml"] : content.attachments
            calendars = isAttached ? [] : content.calendars
        } else if let part = opp_as_text_part(object), isOf("text", "calendar") {
            let charset = Letter.line(g_mime_content_type_get_parameter(kind, "charset")).lowercased()
            calendars = [Self.text(of: part, charset: charset, isHTML: false)]
            attachments = [name.isEmpty ? "text/calendar" : name]
        } else if let part = opp_as_text_part(object), depth == 0 || !isAttached,
            isOf("text", "plain") || isOf("text", "html") || depth == 0
        {
            func parameter(_ key: String) -> String {
                Letter.line(g_mime_content_type_get_parameter(kind, key)).lowercased()
            }
            var text = Self.text(of: part, charset: parameter("charset"), isHTML: isOf("text", "html"))
            if isOf("text", "html") { text = HTML.text(of: text) }
            if parameter("format") == "flowed" {
                text = Self.unflowed(text, deletingSpaces: parameter("delsp") == "yes")
            }
            if !text.trimmed.isEmpty { texts = [text] }
        } else {
            attachments = [
                name.isEmpty
                    ? "\(Letter.line(g_mime_content_type_get_media_type(kind)))/\(Letter.line(g_mime_content_type_get_media_subtype(kind)))"
                    : name
            ]
        }
    }

    /// The last alternative is the sender's best. The first is plainer to read, and is taken if it says all that the last does.
    private static func best(of alternatives: [[String]]) -> [String] {
        func words(in texts: [String]) -> Set<Substring> {
            let prose = texts.flatMap { $0.split(whereSeparator: \.isWhitespace) }.filter { !$0.hasPrefix("<http") }
            return Set(prose.flatMap { $0.lowercased().split { !$0.isLetter && !$0.isNumber } })
        }
        guard let first = alternatives.first, let last = alternatives.last else { return [] }
        return words(in: last).isSubset(of: words(in: first)) ? first : last
    }

    private static func text(of part: UnsafeMutablePointer<GMimeTextPart>, charset declared: String, isHTML: Bool)
        -> String
    {
        guard let wrapper = g_mime_part_get_content(opp_as_part(part)) else { return "" }
        let bytes = Array(collected { g_mime_data_wrapper_write_to_stream(wrapper, $0) }.prefix(textLimit))
        let named = declared.isEmpty && isHTML ? HTML.charset(declaredIn: bytes) : declared
        guard let named, !named.isEmpty, !String.isUsualCharset(named) else { return String(savedAs: bytes) }
        return String(savedAs: Charset.mended(bytes, in: named), declared: Charset.meant(by: named))
    }

    /// RFC 3676: a line that ends in a space goes on in the next one that is quoted as deeply.
    private static func unflowed(_ text: String, deletingSpaces: Bool) -> String {
        var lines = [String]()
        var openDepth = Int?.none
        for line in text.lines {
            let depth = line.prefix { $0 == ">" }.count
            var words = line.dropFirst(depth).trimmingPrefix(" ")
            let flows = words.last == " " && words != "-- "
            if flows, deletingSpaces { words = words.dropLast() }
            if openDepth == depth, words != "-- " {
                lines[lines.count - 1] += words
            } else {
                lines.append(line.prefix(depth) + (depth > 0 ? " " : "") + words)
            }
            openDepth = flows ? depth : nil
        }
        return lines.joined(separator: "\n")
    }
}

/// What is written to a stream.
func collected(_ write: (UnsafeMutablePointer<GMimeStream>?) -> Void) -> [UInt8] {
    let stream = g_mime_stream_mem_new()
    defer { g_object_unref(stream) }
    write(stream)
    let array = g_mime_stream_mem_get_byte_array(opp_as_memory(stream))?.pointee
    return Array(UnsafeBufferPointer(start: array?.data, count: Int(array?.len ?? 0)))
}
