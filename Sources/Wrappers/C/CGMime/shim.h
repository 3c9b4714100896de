// GObject's type tests are macros, which Swift cannot import.
#include <gmime/gmime.h>

static inline GMimeMultipart *opp_as_multipart(void *object) { return GMIME_IS_MULTIPART(object) ? object : NULL; }
static inline GMimeMessagePart *opp_as_message_part(void *object) { return GMIME_IS_MESSAGE_PART(object) ? object : NULL; }
static inline GMimeTextPart *opp_as_text_part(void *object) { return GMIME_IS_TEXT_PART(object) ? object : NULL; }
static inline GMimePart *opp_as_part(void *object) { return GMIME_IS_PART(object) ? object : NULL; }
static inline GMimeObject *opp_as_object(void *object) { return object; }
static inline GMimeStreamMem *opp_as_memory(void *stream) { return stream; }

static inline const char *opp_mailbox(InternetAddress *address) {
    return INTERNET_ADDRESS_IS_MAILBOX(address) ? internet_address_mailbox_get_addr((void *)address) : NULL;
}

static inline InternetAddressList *opp_members(InternetAddress *address) {
    return INTERNET_ADDRESS_IS_GROUP(address) ? internet_address_group_get_members((void *)address) : NULL;
}
