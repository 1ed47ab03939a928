#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace attnlab {

/// A PCRE2 expression over valid UTF-8 that never matches nothing. Safe to use from several threads.
class TextPattern {
public:
    explicit TextPattern(const std::string& expression);

    std::vector<std::string_view> matches(std::string_view text) const;
    std::string replaced(std::string_view text, std::string_view replacement) const;

private:
    std::shared_ptr<void> code_;
};

} // namespace attnlab
