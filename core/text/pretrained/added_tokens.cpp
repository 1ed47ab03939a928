#include "core/text/pretrained/added_tokens.h"

#include "core/io/unicode.h"
#include "core/text/pretrained/description.h"

namespace attnlab {

std::map<int, AddedToken> addedTokensOf(const Json& list) {
    std::map<int, AddedToken> tokens;
    for (const Json& entry : list) {
        const Json& id = entry.at("id");
        if (!id.is_number_integer() || id < 0 || id >= maxTokenizerSize)
            refuseTokenizerOption("added_tokens: id", id);
        const bool special = optionIn(entry, "special", false);
        tokens[id.get<int>()] = {.id = id.get<int>(),
                                 .content = entry.at("content").get<std::string>(),
                                 .special = special,
                                 .normalized = optionIn(entry, "normalized", !special),
                                 .wholeWord = optionIn(entry, "single_word", false),
                                 .takesSpaceBefore = optionIn(entry, "lstrip", false),
                                 .takesSpaceAfter = optionIn(entry, "rstrip", false)};
    }
    return tokens;
}

void AddedTokenFinder::add(AddedToken token) {
    if (!token.content.empty())
        byFirstByte_[static_cast<unsigned char>(token.content[0])].push_back(std::move(token));
}

const AddedToken* AddedTokenFinder::longestAt(std::string_view text) const {
    const AddedToken* longest = nullptr;
    for (const AddedToken& token : byFirstByte_[static_cast<unsigned char>(text[0])])
        if (text.starts_with(token.content) && (!longest || token.content.size() > longest->content.size()))
            longest = &token;
    return longest;
}

std::vector<AddedTokenFinder::Part> AddedTokenFinder::split(std::string_view text) const {
    std::vector<Part> parts;
    std::size_t taken = 0;
    for (std::size_t at = 0; at < text.size();) {
        const AddedToken* token = longestAt(text.substr(at));
        std::size_t start = at;
        at += token ? token->content.size() : 1;
        if (!token ||
            (token->wholeWord && (wordCharacter_.matchesStart(lastCharacter(text.substr(0, start))) ||
                                  wordCharacter_.matchesStart(text.substr(at)))))
            continue;
        while (token->takesSpaceBefore && start > taken &&
               space_.matchesStart(lastCharacter(text.substr(0, start))))
            start -= lastCharacter(text.substr(0, start)).size();
        while (token->takesSpaceAfter && space_.matchesStart(text.substr(at)))
            at += firstCharacter(text.substr(at)).length;
        if (start > taken)
            parts.push_back({text.substr(taken, start - taken), std::nullopt});
        parts.push_back({text.substr(start, at - start), token->id});
        taken = at;
    }
    if (taken < text.size())
        parts.push_back({text.substr(taken), std::nullopt});
    return parts;
}

} // namespace attnlab
