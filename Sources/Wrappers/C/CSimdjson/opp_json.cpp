#include "opp_json.h"

#include <simdjson.h>

#include <cstring>
#include <memory>

namespace {

using simdjson::dom::element;
using simdjson::dom::element_type;

struct Workspace {
    simdjson::dom::parser parser;
    std::unique_ptr<opp_json_token[]> tokens;
    size_t token_capacity = 0;

    // Each token but a document's first stands for at least two bytes of it. Memory that is not written costs nothing.
    void make_room(size_t length) {
        const size_t most = length / 2 + 2;
        if (most <= token_capacity) return;
        tokens.reset(new opp_json_token[most]);
        token_capacity = most;
    }
};

thread_local Workspace workspace;

constexpr size_t kept_capacity = 64 * 1024;

// These write a value at `head`, and return the place after it.
opp_json_token *add_string(std::string_view text, opp_json_token *head) {
    const uint32_t size = 1 + (text.size() + sizeof(opp_json_token) - 1) / sizeof(opp_json_token);
    head->kind = opp_json_string;
    head->size = size;
    head->count = text.size();
    std::memcpy(head + 1, text.data(), text.size());
    return head + size;
}

// Null if the value is nested too deep.
opp_json_token *add_value(element value, size_t depth_left, opp_json_token *head) {
    if (value.is_string()) return add_string(value.get_string().value_unsafe(), head);
    *head = opp_json_token();
    opp_json_token *next = head + 1;
    switch (value.type()) {
    case element_type::ARRAY: {
        if (depth_left == 0) return nullptr;
        head->kind = opp_json_array;
        const simdjson::dom::array elements = value.get_array().value_unsafe();
        for (element child : elements) {
            head->count++;
            next = add_value(child, depth_left - 1, next);
            if (!next) return nullptr;
        }
        break;
    }
    case element_type::OBJECT: {
        if (depth_left == 0) return nullptr;
        head->kind = opp_json_object;
        const simdjson::dom::object members = value.get_object().value_unsafe();
        for (auto member : members) {
            head->count++;
            head->key_lengths |= uint32_t(1) << member.key.size() % 32;
            next = add_value(member.value, depth_left - 1, add_string(member.key, next));
            if (!next) return nullptr;
        }
        break;
    }
    case element_type::BOOL:
        head->kind = opp_json_bool;
        head->count = value.get_bool().value_unsafe();
        break;
    case element_type::NULL_VALUE:
        head->kind = opp_json_null;
        break;
    default:
        head->kind = opp_json_number;
        head->number = value.get_double().value_unsafe();
    }
    head->size = next - head;
    return next;
}

}  // namespace

opp_json_outcome opp_json_parse(const uint8_t *bytes, size_t length, size_t max_depth, const opp_json_token **tokens) {
    Workspace &space = workspace;
    element root;
    switch (space.parser.parse(bytes, length).get(root)) {
    case simdjson::SUCCESS:
        break;
    case simdjson::DEPTH_ERROR:
        return opp_json_too_deep;
    case simdjson::UTF8_ERROR:
        return opp_json_not_utf8;
    case simdjson::NUMBER_ERROR:
        return opp_json_bad_number;
    default:
        return opp_json_malformed;
    }
    space.make_room(length);
    if (!add_value(root, max_depth, space.tokens.get())) return opp_json_too_deep;
    *tokens = space.tokens.get();
    return opp_json_parsed;
}

void opp_json_trim(void) {
    if (workspace.parser.capacity() > kept_capacity) workspace = Workspace();
}

void opp_json_release(void) { workspace = Workspace(); }
