#pragma once

#include "core/io/json_text.h"

#include <vector>

namespace attnlab {

/// Builds a tree as the library's parser does, but within maxJsonDepth, and with errors in the user's terms.
class JsonBuilder : public nlohmann::json_sax<Json> {
public:
    /// `text` is what will be parsed, and `source` its name in messages.
    JsonBuilder(Json& root, std::string_view text, std::string source)
        : source_(std::move(source)), root_(root), text_(text) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t&) override { return add(value); }
    bool string(string_t& text) override { return add(text); }
    bool binary(binary_t&) override { return false; }
    bool key(string_t& name) override;
    bool start_object(std::size_t) override { return start(Json::value_t::object); }
    bool start_array(std::size_t) override { return start(Json::value_t::array); }
    bool end_object() override { return end(); }
    bool end_array() override { return end(); }
    bool parse_error(std::size_t at, const std::string& token, const Json::exception& error) override;

protected:
    virtual bool add(Json value);
    virtual void enter(Json::value_t type);
    virtual void leave() { open_.pop_back(); }

    std::string source_;
    std::vector<Json*> open_; ///< The objects and arrays that have begun and not ended.
    std::string key_;

private:
    bool start(Json::value_t type);
    bool end();

    Json& root_;
    std::string_view text_;
    Json* last_ = nullptr;
    std::string topKey_;
    std::size_t depth_ = 0;
};

} // namespace attnlab
