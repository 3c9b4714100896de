import Bus
internal import CGMime
import Text

extension Letter {
    /// A message in the same thread, with this one quoted beneath the text.
    package func reply(saying text: String, from sender: String, id: String, at time: Instant) throws -> [UInt8] {
        guard !replyTo.isEmpty, replyTo.allSatisfy(\.isMailAddress) else {
            throw Fault(tr("this message has no address to reply to"))
        }
        let message = g_mime_message_new(1)
        let part = g_mime_text_part_new_with_subtype("plain")
        let date = g_date_time_new_from_unix_local(.init(time.seconds))
        let options = g_mime_format_options_new()
        defer {
            g_object_unref(part)
            g_object_unref(message)
            g_date_time_unref(date)
            g_mime_format_options_free(options)
        }
        g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_FROM, nil, sender)
        for address in replyTo { g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_TO, nil, address) }
        g_mime_message_set_subject(message, subject.lowercased().hasPrefix("re:") ? subject : "Re: " + subject, "utf-8")
        g_mime_message_set_date(message, date)
        g_mime_message_set_message_id(message, id)
        if let messageID {
            let thread = references.prefix(1) + references.dropFirst().suffix(18) + [messageID]
            g_mime_object_set_header(opp_as_object(message), "In-Reply-To", "<\(messageID)>", nil)
            g_mime_object_set_header(
                opp_as_object(message), "References", thread.map { "<\($0)>" }.joined(separator: " "), nil)
        }
        let quote = body.lines.map { ($0.isEmpty || $0.first == ">" ? ">" : "> ") + $0 }
        let lines =
            [
                text.filter { $0 != "\0" }.withPlainLineEnds.trimmed, "",
                tr("\(fromName.isEmpty ? from : fromName) wrote:"),
            ] + quote
        // GMime's own call for text would choose some legacy charset.
        let whole = lines.joined(separator: "\n") + "\n"
        let stream = g_mime_stream_mem_new_with_buffer(whole, whole.utf8.count)
        let wrapper = g_mime_data_wrapper_new_with_stream(stream, GMIME_CONTENT_ENCODING_DEFAULT)
        g_mime_part_set_content(opp_as_part(part), wrapper)
        g_object_unref(wrapper)
        g_object_unref(stream)
        g_mime_text_part_set_charset(part, "utf-8")
        g_mime_message_set_mime_part(message, opp_as_object(part))
        g_mime_part_set_content_encoding(opp_as_part(part), GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE)
        g_mime_format_options_set_newline_format(options, GMIME_NEWLINE_FORMAT_DOS)
        return collected { g_mime_object_write_to_stream(opp_as_object(message), options, $0) }
    }
}
