#include "core/text/pretrained/byte_alphabet.h"
#include "core/text/pretrained/description.h"
#include "core/text/pretrained/pattern.h"
#include "core/text/pretrained/steps.h"

namespace attnlab {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view punctuationClass = R"([\p{P}!-/:-@\[-`{-~])";

/// What becomes of the delimiters that a text is split at.
enum class Delimiters { Removed, Isolated, MergedWithPrevious, MergedWithNext, Contiguous };

Delimiters delimitersNamed(const std::string& name) {
    using enum Delimiters;
    for (const auto& [known, value] : {std::pair("Removed", Removed),
                                       {"Isolated", Isolated},
                                       {"MergedWithPrevious", MergedWithPrevious},
                                       {"MergedWithNext", MergedWithNext},
                                       {"Contiguous", Contiguous}})
        if (name == known)
            return value;
    refuseTokenizerOption("behavior", name);
}

PreTokenizer splitting(TokenizerPattern pattern, Delimiters delimiters, bool invert = false) {
    return [=](std::string_view text, bool) {
        using enum Delimiters;
        Words words;
        bool afterDelimiter = false;
        for (const TokenizerPattern::Span& span : pattern.spans(text)) {
            const bool delimiter = span.matches != invert;
            const bool joins = (delimiters == MergedWithPrevious && delimiter && !afterDelimiter) ||
                               (delimiters == MergedWithNext && !delimiter && afterDelimiter) ||
                               (delimiters == Contiguous && delimiter == afterDelimiter);
            if (joins && !words.empty())
                words.back() += span.text;
            else if (delimiters != Removed || !delimiter)
                words.emplace_back(span.text);
            afterDelimiter = delimiter;
        }
        return words;
    };
}

PreTokenizer oneAfterAnother(std::vector<PreTokenizer> steps) {
    return [steps = std::move(steps)](std::string_view text, bool atStart) {
        Words words{std::string(text)};
        for (const PreTokenizer& step : steps) {
            Words finer;
            std::size_t bytes = 0;
            for (const std::string& word : words) {
                for (std::string& part : step(word, atStart && finer.empty())) {
                    checkTokenizerText(bytes += part.size());
                    finer.push_back(std::move(part));
                }
            }
            words = std::move(finer);
        }
        return words;
    };
}

PreTokenizer byteLevelSplit(const Json& options) {
    const TokenizerPattern gpt2Words(
        R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)");
    return [split = optionIn(options, "use_regex", true) ? splitting(gpt2Words, Delimiters::Isolated)
                                                         : oneAfterAnother({}),
            prefix = optionIn(options, "add_prefix_space", true)](std::string_view text, bool atStart) {
        Words words = split((prefix && !text.starts_with(' ') ? " " : "") + std::string(text), atStart);
        for (std::string& word : words)
            word = inByteAlphabet(word);
        return words;
    };
}

PreTokenizer metaspaceSplit(const Json& options) {
    const auto mark = optionIn<std::string>(options, "replacement", "▁");
    if (mark != "▁")
        refuseTokenizerOption("replacement", mark);
    const auto scheme = optionIn(options, "add_prefix_space", true)
                            ? optionIn<std::string>(options, "prepend_scheme", "always")
                            : "never";
    const PreTokenizer split = optionIn(options, "split", true)
                                   ? splitting(TokenizerPattern(mark), Delimiters::MergedWithNext)
                                   : oneAfterAnother({});
    return [=, space = TokenizerPattern(" ")](std::string_view text, bool atStart) {
        const std::string marked = space.replaced(text, mark);
        const bool prefix =
            (scheme == "always" || (scheme == "first" && atStart)) && !marked.starts_with(mark);
        return split(prefix ? mark + marked : marked, atStart);
    };
}

} // namespace

PreTokenizer preTokenizerOf(const Json& description) {
    using enum Delimiters;
    const auto type = optionIn<std::string>(description, "type", "");
    const auto behavior = [&] {
        return delimitersNamed(optionIn<std::string>(description, "behavior", "Isolated"));
    };
    if (description.is_null() || type == "Sequence") {
        std::vector<PreTokenizer> steps;
        for (const Json& step : optionIn(description, "pretokenizers"))
            steps.push_back(preTokenizerOf(step));
        return oneAfterAnother(std::move(steps));
    }
    if (type == "ByteLevel")
        return byteLevelSplit(description);
    if (type == "Metaspace")
        return metaspaceSplit(description);
    if (type == "BertPreTokenizer")
        return oneAfterAnother({splitting(TokenizerPattern(R"(\s+)"), Removed),
                                splitting(TokenizerPattern(punctuationClass), Isolated)});
    if (type == "WhitespaceSplit")
        return splitting(TokenizerPattern(R"(\s+)"), Removed);
    if (type == "Whitespace")
        return splitting(TokenizerPattern(R"(\w+|[^\w\s]+)"), Removed, true);
    if (type == "Punctuation")
        return splitting(TokenizerPattern(punctuationClass), behavior());
    if (type == "Digits")
        return splitting(TokenizerPattern(R"(\p{N})"),
                         optionIn(description, "individual_digits", false) ? Isolated : Contiguous);
    if (type == "Split")
        return splitting(TokenizerPattern::described(description.at("pattern")), behavior(),
                         optionIn(description, "invert", false));
    refuseTokenizerOption("pre_tokenizer", type);
}

} // namespace attnlab
