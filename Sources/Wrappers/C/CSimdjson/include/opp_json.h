// simdjson behind a C interface: a document becomes a flat list of tokens in document order.
#pragma once
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum __attribute__((enum_extensibility(closed))) {
    opp_json_null,
    opp_json_bool,
    opp_json_number,
    opp_json_string,
    opp_json_array,
    opp_json_object,
} opp_json_kind;

typedef struct {
    opp_json_kind kind;
    // A string's bytes, an array's elements, an object's members (each a key token, then a value), or a bool's value.
    uint32_t count;
    double number;
    const uint8_t *text;
} opp_json_token;

typedef enum __attribute__((enum_extensibility(closed))) {
    opp_json_parsed,
    opp_json_too_deep,
    opp_json_not_utf8,
    opp_json_bad_number,
    opp_json_malformed,
} opp_json_outcome;

// The tokens belong to the calling thread and last until its next call.
opp_json_outcome opp_json_parse(const uint8_t *bytes, size_t length, size_t max_depth, const opp_json_token **tokens);

// Gives back the memory that an unusually large document needed.
void opp_json_trim(void);

/// Frees this thread's buffers whatever their size.
void opp_json_release(void);

#ifdef __cplusplus
}
#endif
