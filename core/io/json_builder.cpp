#include "core/io/json_builder.h"

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/unicode.h"

#include <algorithm>

namespace attnlab {

bool JsonBuilder::key(string_t& name) {
    key_ = name;
    if (depth_ == 1)
        topKey_ = name;
    return true;
}

bool JsonBuilder::add(Json value) {
    last_ = open_.empty()              ? &root_
            : open_.back()->is_array() ? &open_.back()->emplace_back()
                                       : &(*open_.back())[key_];
    *last_ = std::move(value);
    return true;
}

void JsonBuilder::enter(Json::value_t type) {
    add(Json(type));
    open_.push_back(last_);
}

bool JsonBuilder::start(Json::value_t type) {
    if (++depth_ > maxJsonDepth)
        throw Error("%1 is nested more than %2 levels deep.", source_, maxJsonDepth);
    enter(type);
    return true;
}

bool JsonBuilder::end() {
    --depth_;
    leave();
    return true;
}

bool JsonBuilder::parse_error(std::size_t at, const std::string& token, const Json::exception& error) {
    constexpr int numberOverflow = 406;
    const std::string key = excerptOf(topKey_);
    if (error.id == numberOverflow)
        throw Error("%1 has a number that is too large: %2.", key.empty() ? source_ : key, excerptOf(token));
    const auto line = std::ranges::count(text_.substr(0, at - 1), '\n') + 1;
    if (depth_ > 1 && !key.empty())
        throw Error("%1 is not valid JSON: the fault is on line %2, in %3.", source_, line, key);
    throw Error("%1 is not valid JSON: the fault is on line %2.", source_, line);
}

} // namespace attnlab
