#pragma once

#include "core/text/pretrained/pattern.h"
#include "core/text/pretrained/steps.h"

#include <array>
#include <map>

namespace attnlab {

/// A token that is picked out of the text whole, such as [MASK].
struct AddedToken {
    int id = 0;
    std::string content;
    bool special = false;
    bool normalized = false; ///< Looked for in the normalised text, not the raw one.
    bool wholeWord = false;
    bool takesSpaceBefore = false;
    bool takesSpaceAfter = false;
};

std::map<int, AddedToken> addedTokensOf(const Json& list);

class AddedTokenFinder {
public:
    struct Part {
        std::string_view text;
        std::optional<int> id; ///< Empty for the text between added tokens.
    };

    void add(AddedToken token);
    /// Takes the leftmost token, and the longest of those that start there. No part is empty.
    std::vector<Part> split(std::string_view text) const;

private:
    const AddedToken* longestAt(std::string_view text) const;

    std::array<std::vector<AddedToken>, 256> byFirstByte_;
    TokenizerPattern space_{R"(\s)"};
    TokenizerPattern wordCharacter_{R"(\w)"};
};

} // namespace attnlab
