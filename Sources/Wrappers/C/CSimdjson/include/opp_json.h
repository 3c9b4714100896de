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

// A token holds no pointer, so a list of them can be copied.
typedef struct {
    opp_json_kind kind;
    // How many places the value takes in the list. After its own token come a string's bytes, an array's elements, or
    // an object's members, each of which is a string and then a value.
    uint32_t size;
    union {
        struct {
            // A string's bytes, an array's elements, an object's members, or a bool's value.
            uint32_t count;
            // An object has bit N set if the length of one of its keys is N, modulo 32.
            uint32_t key_lengths;
        };
        double number;
    };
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

// The position of the last value that has this key in the object at `position`, or 0 if there is none.
// Keys are short, so a call of memcmp for each would cost more than comparing them.
static inline size_t opp_json_find(const opp_json_token *tokens, size_t position, const uint8_t *key, size_t length) {
    const opp_json_token *end = tokens + position + tokens[position].size;
    size_t found = 0;
    for (const opp_json_token *name = tokens + position + 1; name != end;) {
        const opp_json_token *value = name + name->size;
        if (name->count == length) {
            const uint8_t *bytes = (const uint8_t *)(name + 1);
            size_t same = 0;
            while (same < length && bytes[same] == key[same]) same++;
            if (same == length) found = value - tokens;
        }
        name = value + value->size;
    }
    return found;
}

// Gives back the memory that an unusually large document needed.
void opp_json_trim(void);

/// Frees this thread's buffers whatever their size.
void opp_json_release(void);

#ifdef __cplusplus
}
#endif
