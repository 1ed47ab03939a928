#include "core/formats/imported/labels.h"

#include <algorithm>

namespace attnlab {
namespace {

std::vector<std::string> positionLabels(int count) {
    std::vector<std::string> labels;
    for (int i = 0; i < count; ++i)
        labels.push_back(std::to_string(i));
    return labels;
}

/// The first list with one of these names; null if there is none.
const NamedArray* listNamed(const std::vector<JoinedArray>& file, const std::vector<std::string>& names) {
    for (const std::string& name : names)
        for (const NamedArray& array : file)
            if ((array.name == name || array.name.ends_with("." + name)) && !array.texts.empty() &&
                !array.shape.empty())
                return &array;
    return nullptr;
}

const NamedArray* sourceTokensIn(const std::vector<JoinedArray>& file) {
    return listNamed(file, {"source_tokens", "encoder_tokens", "tokens", "words", "labels"});
}

/// The list, or its row for this batch item.
std::vector<std::string> textsFor(const NamedArray* list, int batch) {
    if (!list)
        return {};
    const auto length = static_cast<std::ptrdiff_t>(list->shape.back());
    const auto start = list->texts.begin() + (std::ssize(list->texts) > batch * length ? batch * length : 0);
    return {start, start + length};
}

} // namespace

ImportedLabels numberedLabels(const AttentionAxes& axes) {
    return {positionLabels(axes.queries.size), positionLabels(axes.keys.size)};
}

ImportedLabels labelsInFile(const std::vector<JoinedArray>& file, Kind kind, const AttentionAxes& axes,
                            int batch, bool generated) {
    const std::string prefix = std::string(nameOf(kind)) + "_";
    auto queries = textsFor(listNamed(file, {prefix + "queries", "queries", "index"}), batch);
    auto keys = textsFor(listNamed(file, {prefix + "keys", "keys", "columns"}), batch);
    if (!queries.empty() && std::ssize(queries) != axes.queries.size)
        refuseTokenCount(queries.size(), axes);
    if (!keys.empty() && std::ssize(keys) != axes.keys.size)
        refuseTokenCount(keys.size(), axes);
    const auto source = textsFor(sourceTokensIn(file), batch);
    const auto target = textsFor(listNamed(file, {"target_tokens", "decoder_tokens"}), batch);

    ImportedLabels labels = numberedLabels(axes);
    // The most specific list goes on last. A square's one list of labels serves both sides.
    const bool sourceFits = applyTokens(source, labels, generated);
    const bool targetFits = kind != Kind::Encoder && applyTokens(target, labels, generated);
    if (!source.empty() && !sourceFits && !targetFits && queries.empty() && keys.empty() &&
        kind != Kind::Decoder)
        refuseTokenCount(source.size(), axes);
    if (kind != Kind::Decoder && std::ssize(source) == axes.keys.size &&
        std::ssize(target) == axes.queries.size)
        labels = {target, source};
    if (axes.isSquare())
        applyTokens(keys.empty() ? queries : keys, labels);
    if (!queries.empty())
        labels.queries = std::move(queries);
    if (!keys.empty())
        labels.keys = std::move(keys);
    return labels;
}

std::size_t sentencesInFile(const std::vector<JoinedArray>& file) {
    const NamedArray* list = sourceTokensIn(file);
    return list ? list->texts.size() / list->shape.back() : 0;
}

bool applyTokens(std::vector<std::string> tokens, ImportedLabels& labels, bool generated) {
    const std::ptrdiff_t queries = std::ssize(labels.queries);
    const std::ptrdiff_t keys = std::ssize(labels.keys);
    const auto fits = [&] {
        const std::ptrdiff_t count = std::ssize(tokens);
        return count == queries || count == keys || count == queries + keys;
    };
    // An empty line may be a token that was only white space, so it is dropped only if that helps.
    while (!fits() && !tokens.empty() && tokens.back().empty())
        tokens.pop_back();
    if (generated && std::ssize(tokens) == keys + 1)
        tokens.pop_back();
    if (!fits())
        std::erase(tokens, "");
    if (!fits() || (queries == keys && std::ssize(tokens) != keys))
        return false;
    const bool both = std::ssize(tokens) == queries + keys;
    if (both || std::ssize(tokens) == queries)
        labels.queries.assign(tokens.begin(), tokens.begin() + queries);
    if (both || std::ssize(tokens) == keys)
        labels.keys.assign(tokens.end() - keys, tokens.end());
    return true;
}

void refuseTokenCount(std::size_t count, const AttentionAxes& axes) {
    if (axes.isSquare())
        throw Error("There are %1 tokens, but the attention is over %2.", count, axes.keys.size);
    throw Error("There are %1 tokens, but the attention has %2 queries and %3 keys.", count,
                axes.queries.size, axes.keys.size);
}

} // namespace attnlab
