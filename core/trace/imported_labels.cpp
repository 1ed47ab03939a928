#include "core/trace/imported_labels.h"

#include "core/error.h"

#include <algorithm>
#include <array>

namespace attnlab {
namespace {

bool looksSpecial(std::string_view text) {
    constexpr std::array<std::string_view, 13> marks = {"[CLS]", "[SEP]", "[PAD]", "<s>",   "</s>",
                                                        "<pad>", "<bos>", "<eos>", "<sos>", "<end>",
                                                        "⟨s⟩",   "⟨/s⟩",  "⟨pad⟩"};
    return std::ranges::find(marks, text) != marks.end() || (text.starts_with("<|") && text.ends_with("|>"));
}

std::vector<Token> numberedTokens(int count) {
    std::vector<Token> tokens;
    for (int i = 0; i < count; ++i)
        tokens.push_back({.id = i, .text = std::to_string(i)});
    return tokens;
}

/// The first list with one of these names, or its row for this batch item. Empty if there is none.
std::vector<std::string> textsNamed(const std::vector<NamedArray>& file,
                                    const std::vector<std::string>& names, int batch) {
    for (const std::string& name : names) {
        for (const NamedArray& array : file) {
            const bool named = array.name == name || array.name.ends_with("." + name);
            if (!named || array.texts.empty() || array.shape.empty())
                continue;
            const auto length = static_cast<std::ptrdiff_t>(array.shape.back());
            const auto start =
                array.texts.begin() + (std::ssize(array.texts) > batch * length ? batch * length : 0);
            return {start, start + length};
        }
    }
    return {};
}

} // namespace

std::vector<Token> labelTokens(std::span<const std::string> texts) {
    std::vector<Token> tokens;
    for (const std::string& text : texts)
        tokens.push_back(
            {.id = static_cast<int>(tokens.size()), .text = text, .special = looksSpecial(text)});
    return tokens;
}

ImportedLabels numberedLabels(const AttentionAxes& axes) {
    return {numberedTokens(axes.queries), numberedTokens(axes.keys)};
}

ImportedLabels labelsInFile(const std::vector<NamedArray>& file, Kind kind, const AttentionAxes& axes,
                            int batch) {
    const std::string prefix = std::string(nameOf(kind)) + "_";
    const auto queries = textsNamed(file, {prefix + "queries", "queries", "index"}, batch);
    const auto keys = textsNamed(file, {prefix + "keys", "keys", "columns"}, batch);
    if (!queries.empty() && std::ssize(queries) != axes.queries)
        refuseTokenCount(queries.size(), axes);
    if (!keys.empty() && std::ssize(keys) != axes.keys)
        refuseTokenCount(keys.size(), axes);
    const auto source =
        textsNamed(file, {"source_tokens", "encoder_tokens", "tokens", "words", "labels"}, batch);
    const auto target = textsNamed(file, {"target_tokens", "decoder_tokens"}, batch);

    ImportedLabels labels = numberedLabels(axes);
    // The most specific list goes on last. A square's one list of labels serves both sides.
    const bool sourceFits = applyTokens(source, labels);
    const bool targetFits = kind != Kind::Encoder && applyTokens(target, labels);
    if (!source.empty() && !sourceFits && !targetFits && queries.empty() && keys.empty() &&
        kind != Kind::Decoder)
        refuseTokenCount(source.size(), axes);
    if (kind != Kind::Decoder && std::ssize(source) == axes.keys && std::ssize(target) == axes.queries)
        labels = {labelTokens(target), labelTokens(source)};
    if (axes.queries == axes.keys)
        applyTokens(keys.empty() ? queries : keys, labels);
    if (!queries.empty())
        labels.queries = labelTokens(queries);
    if (!keys.empty())
        labels.keys = labelTokens(keys);
    return labels;
}

bool applyTokens(std::vector<std::string> tokens, ImportedLabels& labels) {
    const std::size_t queries = labels.queries.size();
    const std::size_t keys = labels.keys.size();
    const auto fits = [&] {
        return tokens.size() == queries || tokens.size() == keys || tokens.size() == queries + keys;
    };
    // An empty line may be a token that was only white space, so it is dropped only if that helps.
    while (!fits() && !tokens.empty() && tokens.back().empty())
        tokens.pop_back();
    if (!fits())
        std::erase(tokens, "");
    if (!fits() || (queries == keys && tokens.size() != keys))
        return false;
    const bool both = tokens.size() == queries + keys;
    if (both || tokens.size() == queries)
        labels.queries = labelTokens(std::span(tokens).first(queries));
    if (both || tokens.size() == keys)
        labels.keys = labelTokens(std::span(tokens).last(keys));
    return true;
}

void refuseTokenCount(std::size_t count, const AttentionAxes& axes) {
    if (axes.queries == axes.keys)
        throw Error("There are %1 tokens, but the attention is over %2.", count, axes.keys);
    throw Error("There are %1 tokens, but the attention has %2 queries and %3 keys.", count, axes.queries,
                axes.keys);
}

} // namespace attnlab
