#pragma once

#include "core/text/tokenizer.h"

#include <ctime>
#include <filesystem>
#include <map>

namespace attnlab {

/// What a checkpoint puts around a user's words. A fault in it shows only when it is applied, so that the
/// model can still be run without it.
struct ChatTemplate {
    std::string source;                               ///< Jinja. Empty if none of several is the default.
    std::map<std::string, std::string> specialTokens; ///< By role, such as "bos_token".

    /// From chat_template.jinja, or else tokenizer_config.json.
    static std::optional<ChatTemplate> in(const std::filesystem::path& folder);

    /// The text as a user's turn that awaits an answer.
    std::string around(std::string_view text, const std::tm& now) const;
    /// The tokens of apply_chat_template(add_generation_prompt=True). The template's own are special.
    std::vector<Token> tokens(const Tokenizer& tokenizer, std::string_view text) const;
};

} // namespace attnlab
