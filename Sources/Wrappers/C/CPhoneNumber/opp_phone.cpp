#include "opp_phone.h"

#include <phonenumbers/phonenumber.pb.h>
#include <phonenumbers/phonenumberutil.h>

#include <cstdio>

using i18n::phonenumbers::PhoneNumberUtil;

int opp_phone_parse(const char *text, const char *home_country, char *number, char *country) {
    const PhoneNumberUtil &library = *PhoneNumberUtil::GetInstance();
    i18n::phonenumbers::PhoneNumber parsed;
    if (library.Parse(text, home_country, &parsed) != PhoneNumberUtil::NO_PARSING_ERROR) return 0;
    if (library.IsPossibleNumberWithReason(parsed) != PhoneNumberUtil::IS_POSSIBLE) return 0;
    std::string formatted, region;
    library.Format(parsed, PhoneNumberUtil::E164, &formatted);
    library.GetRegionCodeForCountryCode(parsed.country_code(), &region);
    std::snprintf(country, 4, "%s", region.c_str());
    return std::snprintf(number, 20, "%s", formatted.c_str()) < 20;
}
