#include "opp_json.h"

#include <simdjson.h>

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

opp_json_token string_token(std::string_view text) {
    return {opp_json_string, uint32_t(text.size()), 0, reinterpret_cast<const uint8_t *>(text.data())};
}

bool flatten(element value, size_t depth_left, std::vector<opp_json_token> &tokens) {
    const size_t head = tokens.size();
    switch (value.type()) {
    case element_type::ARRAY: {
        if (depth_left == 0) return false;
        tokens.push_back({opp_json_array, 0, 0, nullptr});
        const simdjson::dom::array elements = value.get_array().value_unsafe();
        for (element child : elements) {
            tokens[head].count++;
            if (!flatten(child, depth_left - 1, tokens)) return false;
        }
        return true;
    }
    case element_type::OBJECT: {
        if (depth_left == 0) return false;
        tokens.push_back({opp_json_object, 0, 0, nullptr});
        const simdjson::dom::object members = value.get_object().value_unsafe();
        for (auto member : members) {
            tokens[head].count++;
            tokens.push_back(string_token(member.key));
            if (!flatten(member.value, depth_left - 1, tokens)) return false;
        }
        return true;
    }
    case element_type::STRING:
        tokens.push_back(string_token(value.get_string().value_unsafe()));
        return true;
    case element_type::BOOL:
        tokens.push_back({opp_json_bool, value.get_bool().value_unsafe(), 0, nullptr});
        return true;
    case element_type::NULL_VALUE:
        tokens.push_back({opp_json_null, 0, 0, nullptr});
        return true;
    default:
        tokens.push_back({opp_json_number, 0, value.get_double().value_unsafe(), nullptr});
        return true;
    }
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

void opp_json_trim(void) {
    if (workspace.parser.capacity() > kept_capacity) workspace = Workspace();
}

void opp_json_release(void) { workspace = Workspace(); }
