#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace attnlab::jinja {

struct Lexeme {
    /// The signs include {{, }}, {% and %}.
    enum class Type { Text, Name, String, Number, Sign, End };

    Type type;
    std::string text;
    int line;
};

/// With white space removed as trim_blocks and lstrip_blocks do. The last is End.
std::vector<Lexeme> lexemesOf(std::string_view source);

[[noreturn]] void refuseSyntax(const Lexeme& at);

} // namespace attnlab::jinja
