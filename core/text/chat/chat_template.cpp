#include "core/text/chat/chat_template.h"

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/unicode.h"
#include "core/text/chat/render.h"
#include "core/text/pretrained/description.h"

#include <algorithm>

namespace attnlab {
namespace {

Json optionalJson(const std::filesystem::path& path) {
    std::error_code ignored;
    return exists(path, ignored) ? readJsonObject(path) : Json::object();
}

/// The entry is one template, or a list of named ones.
std::string defaultTemplateIn(const Json& entry) {
    if (entry.is_array())
        for (const Json& named : entry)
            if (optionIn(named, "name") == "default" && optionIn(named, "template").is_string())
                return named["template"];
    return entry.is_string() ? entry.get<std::string>() : "";
}

/// What a tokenizer's class supplies where its files say nothing.
Json usualSpecialTokens(const Json& tokenizerClass) {
    const std::string name = tokenizerClass.is_string() ? tokenizerClass.get<std::string>() : "";
    const char* end = "<|endoftext|>";
    if (name.starts_with("Llama"))
        return {{"bos_token", "<s>"}, {"eos_token", "</s>"}, {"unk_token", "<unk>"}};
    if (name.starts_with("Gemma"))
        return {
            {"bos_token", "<bos>"}, {"eos_token", "<eos>"}, {"unk_token", "<unk>"}, {"pad_token", "<pad>"}};
    if (name.starts_with("GPT"))
        return {{"bos_token", end}, {"eos_token", end}, {"unk_token", end}};
    if (name.starts_with("Qwen2"))
        return {{"eos_token", end}, {"unk_token", end}, {"pad_token", end}};
    return Json::object();
}

std::tm localTimeNow() {
    const std::time_t seconds = std::time(nullptr);
    std::tm now{};
#ifdef _WIN32
    localtime_s(&now, &seconds);
#else
    localtime_r(&seconds, &now);
#endif
    return now;
}

std::size_t sharedLength(const std::vector<Token>& a, const std::vector<Token>& b) {
    return std::ranges::mismatch(a, b, {}, &Token::id, &Token::id).in1 - a.begin();
}

} // namespace

std::optional<ChatTemplate> ChatTemplate::in(const std::filesystem::path& folder) {
    const Json config = optionalJson(folder / "tokenizer_config.json");
    std::error_code ignored;
    ChatTemplate chat;
    if (exists(folder / "chat_template.jinja", ignored))
        chat.source = readFile(folder / "chat_template.jinja", maxTextFileBytes);
    else if (const Json& entry = optionIn(config, "chat_template"); !entry.is_null())
        chat.source = defaultTemplateIn(entry);
    else
        return std::nullopt;

    Json roles = usualSpecialTokens(optionIn(config, "tokenizer_class"));
    roles.update(config);
    if (!config.contains("added_tokens_decoder"))
        roles.update(optionalJson(folder / "special_tokens_map.json"));
    if (const Json& named = optionIn(config, "extra_special_tokens"); named.is_object())
        roles.update(named);
    for (const auto& role : roles.items()) {
        const Json& token = role.value().is_object() ? optionIn(role.value(), "content") : role.value();
        if (role.key().ends_with("_token") && token.is_string())
            chat.specialTokens[role.key()] = token.get<std::string>();
    }
    return chat;
}

std::string ChatTemplate::around(std::string_view text, const std::tm& now) const {
    using jinja::Value;
    if (source.empty())
        throw Error(
            "The checkpoint’s chat template is empty, or it has several and none is named “default”.");
    const Value turn(Value::Kind::Dictionary, {"role", "content"}, {"user", validUtf8(text)});
    jinja::Variables variables{{"messages", Value(Value::Kind::List, {turn})},
                               {"add_generation_prompt", true},
                               {"tools", nullptr},
                               {"documents", nullptr}};
    variables.insert(specialTokens.begin(), specialTokens.end());
    return jinja::render(source, variables, now);
}

std::vector<Token> ChatTemplate::tokens(const Tokenizer& tokenizer, std::string_view text) const {
    const std::tm now = localTimeNow();
    std::vector<Token> all = tokenizer.encode(around(text, now));
    // The template's tokens are those at either end that stay the same whatever the user says.
    std::size_t before = all.size();
    std::size_t after = all.size();
    std::vector<std::string> others;
    for (const char* other : {"a", "1"}) {
        const std::vector<Token> tokens = tokenizer.encode(others.emplace_back(around(other, now)));
        before = std::min(before, sharedLength(all, tokens));
        after = std::min(after, sharedLength(std::vector(all.rbegin(), all.rend()),
                                             std::vector(tokens.rbegin(), tokens.rend())));
    }
    if (others[0] == others[1] || all.empty())
        throw Error("The chat template leaves the text out.");
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i].special = all[i].special || i < before || i + after >= all.size();
    return all;
}

} // namespace attnlab
