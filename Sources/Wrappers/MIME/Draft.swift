import Bus
internal import CGMime
import Text

/// A plain message, ready to be sent.
package struct Draft: Sendable {
    package typealias Sender = (address: String, name: String?)

    package let recipients: [String]
    package let bytes: [UInt8]

    /// `thread` has the ids of the messages that lead up to it, with the one that it answers last.
    package init(
        from sender: Sender, to: [String], copyingTo copies: [String] = [], subject: String, text: String, id: String,
        thread: [String] = [], at time: Instant
    ) {
        Letter.setUp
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
        g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_FROM, sender.name?.printable, sender.address)
        for address in to { g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_TO, nil, address) }
        for address in copies { g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_CC, nil, address) }
        g_mime_message_set_subject(message, subject, "utf-8")
        g_mime_message_set_date(message, date)
        g_mime_message_set_message_id(message, id)
        if let parent = thread.last {
            g_mime_object_set_header(opp_as_object(message), "In-Reply-To", "<\(parent)>", nil)
            g_mime_object_set_header(
                opp_as_object(message), "References", thread.map { "<\($0)>" }.joined(separator: " "), nil)
        }
        // GMime's own call for text would choose some legacy charset.
        let whole = text + "\n"
        let stream = g_mime_stream_mem_new_with_buffer(whole, whole.utf8.count)
        let wrapper = g_mime_data_wrapper_new_with_stream(stream, GMIME_CONTENT_ENCODING_DEFAULT)
        g_mime_part_set_content(opp_as_part(part), wrapper)
        g_object_unref(wrapper)
        g_object_unref(stream)
        g_mime_text_part_set_charset(part, "utf-8")
        g_mime_message_set_mime_part(message, opp_as_object(part))
        g_mime_part_set_content_encoding(opp_as_part(part), GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE)
        g_mime_format_options_set_newline_format(options, GMIME_NEWLINE_FORMAT_DOS)
        recipients = to + copies
        bytes = collected { g_mime_object_write_to_stream(opp_as_object(message), options, $0) }
    }
}
