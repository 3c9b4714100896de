// libphonenumber, for C.
#ifdef __cplusplus
extern "C" {
#endif

// Writes a whole number in E.164 to `number` (20 bytes), and its country's code to `country` (4 bytes). Returns 0 for
// anything else, such as a short code.
int opp_phone_parse(const char *text, const char *home_country, char *number, char *country);

#ifdef __cplusplus
}
#endif
