#include "opp_json.h"

#include <simdjson.h>

#include <cstring>
#include <vector>

namespace {

using simdjson::dom::element;
using simdjson::dom::element_type;

struct Workspace {
    simdjson::dom::parser parser;
    std::vector<opp_json_token> tokens;
};

thread_local Workspace workspace;

constexpr size_t kept_capacity = 64 * 1024;

void add_string(std::string_view text, std::vector<opp_json_token> &tokens) {
    const size_t head = tokens.size();
    const uint32_t size = 1 + (text.size() + sizeof(opp_json_token) - 1) / sizeof(opp_json_token);
    for (uint32_t place = 0; place < size; place++) tokens.emplace_back();
    tokens[head].kind = opp_json_string;
    tokens[head].size = size;
    tokens[head].count = text.size();
    std::memcpy(tokens.data() + head + 1, text.data(), text.size());
}

bool flatten(element value, size_t depth_left, std::vector<opp_json_token> &tokens) {
    if (value.is_string()) {
        add_string(value.get_string().value_unsafe(), tokens);
        return true;
    }
    const size_t head = tokens.size();
    tokens.emplace_back();
    switch (value.type()) {
    case element_type::ARRAY: {
        if (depth_left == 0) return false;
        tokens[head].kind = opp_json_array;
        const simdjson::dom::array elements = value.get_array().value_unsafe();
        for (element child : elements) {
            tokens[head].count++;
            if (!flatten(child, depth_left - 1, tokens)) return false;
        }
        break;
    }
    case element_type::OBJECT: {
        if (depth_left == 0) return false;
        tokens[head].kind = opp_json_object;
        const simdjson::dom::object members = value.get_object().value_unsafe();
        for (auto member : members) {
            tokens[head].count++;
            tokens[head].key_lengths |= uint32_t(1) << member.key.size() % 32;
            add_string(member.key, tokens);
            if (!flatten(member.value, depth_left - 1, tokens)) return false;
        }
        break;
    }
    case element_type::BOOL:
        tokens[head].kind = opp_json_bool;
        tokens[head].count = value.get_bool().value_unsafe();
        break;
    case element_type::NULL_VALUE:
        tokens[head].kind = opp_json_null;
        break;
    default:
        tokens[head].kind = opp_json_number;
        tokens[head].number = value.get_double().value_unsafe();
    }
    tokens[head].size = tokens.size() - head;
    return true;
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
    space.tokens.clear();
    if (!flatten(root, max_depth, space.tokens)) return opp_json_too_deep;
    *tokens = space.tokens.data();
    return opp_json_parsed;
}

size_t opp_json_find(const opp_json_token *tokens, size_t position, const uint8_t *key, size_t length) {
    const opp_json_token *end = tokens + position + tokens[position].size;
    size_t found = 0;
    for (const opp_json_token *name = tokens + position + 1; name != end;) {
        const opp_json_token *value = name + name->size;
        if (name->count == length && std::memcmp(name + 1, key, length) == 0) found = value - tokens;
        name = value + value->size;
    }
    return found;
}

void opp_json_trim(void) {
    if (workspace.parser.capacity() > kept_capacity) workspace = Workspace();
}

void opp_json_release(void) { workspace = Workspace(); }
