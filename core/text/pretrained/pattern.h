#pragma once

#include "core/io/json_text.h"
#include "core/text/text_pattern.h"

#include <string_view>
#include <vector>

namespace attnlab {

/// A regular expression over valid UTF-8, as tokenizer files write them.
class TokenizerPattern {
public:
    struct Span {
        std::string_view text;
        bool matches = false;
    };

    explicit TokenizerPattern(std::string_view expression);
    /// From {"Regex": …} or {"String": …}.
    static TokenizerPattern described(const Json& pattern);
    static TokenizerPattern literal(std::string_view text);

    /// The whole text, as its matches and what lies between them. None is empty.
    std::vector<Span> spans(std::string_view text) const;
    /// With `before` and `after` in place of each match, and the match itself between them if it is kept.
    std::string replaced(std::string_view text, std::string_view before, bool keep = false,
                         std::string_view after = {}) const;
    bool matchesStart(std::string_view text) const;

private:
    TextPattern compiled_;
};

/// A hostile pipeline could make a text grow at every step.
void checkTokenizerText(std::size_t bytes);

} // namespace attnlab
