#include "core/error.h"
#include "core/io/unicode.h"
#include "core/text/pretrained/subwords.h"

#include <algorithm>
#include <queue>

namespace attnlab {
namespace {

/// Byte-pair encoding: start from single characters, and keep joining the neighbours whose merge ranks first.
class BytePairModel final : public SubwordModel {
public:
    explicit BytePairModel(TokenizerDescription& description)
        : SubwordModel(std::move(description.pieces)), ranks_(description.merges.size() / 2) {
        const Json& options = description.pipeline.at("model");
        for (const char* affix : {"continuing_subword_prefix", "end_of_word_suffix"})
            if (!optionIn<std::string>(options, affix, "").empty())
                refuseTokenizerOption(affix, options[affix]);
        if (optionIn(options, "dropout", 0.0) != 0)
            refuseTokenizerOption("dropout", options["dropout"]);
        unknownId_ = idOf(optionIn<std::string>(options, "unk_token", ""));
        fuseUnknown_ = optionIn(options, "fuse_unk", false);
        byteFallback_ = optionIn(options, "byte_fallback", false);
        wholeWordsFirst_ = optionIn(options, "ignore_merges", false);
        readMerges(description.merges);
    }

    void append(std::string_view word, std::vector<Subword>& subwords) const override {
        if (const auto whole = wholeWordsFirst_ ? idOf(word) : std::nullopt) {
            subwords.push_back({*whole});
            return;
        }
        std::vector<Subword> symbols = characters(word);
        mergeAll(symbols);
        for (Subword& symbol : symbols)
            if (symbol.id != mergedAway)
                subwords.push_back(std::move(symbol));
    }

    bool joinsPairs() const override { return true; }

    void appendUnmerged(std::string_view word, std::vector<Subword>& symbols,
                        std::vector<MergeStep>& steps) const override {
        const std::vector<Subword> start = characters(word);
        std::vector<Subword> merged = start;
        std::vector<MergeStep> made;
        mergeAll(merged, &made);
        if (const auto whole = wholeWordsFirst_ ? idOf(word) : std::nullopt;
            whole && made.size() + 1 != start.size()) {
            symbols.push_back({*whole});
            return;
        }
        const auto before = static_cast<int>(symbols.size());
        for (const MergeStep& step : made)
            steps.push_back({step.rank, before + step.first, before + step.middle, before + step.end});
        symbols.insert(symbols.end(), start.begin(), start.end());
    }

private:
    struct Merge {
        std::uint64_t pair = 0;
        int id = 0;
    };

    static constexpr int mergedAway = -1;

    static std::uint64_t pairKey(int left, int right) {
        return std::uint64_t{static_cast<std::uint32_t>(left)} << 32 | static_cast<std::uint32_t>(right);
    }

    void readMerges(const std::vector<std::string>& halves) {
        merges_.reserve(halves.size() / 2);
        for (std::size_t i = 0; i < halves.size(); i += 2) {
            const std::string second = i + 1 < halves.size() ? halves[i + 1] : "";
            const auto left = idOf(halves[i]);
            const auto right = idOf(second);
            const auto joined = idOf(halves[i] + second);
            if (!left || !right || !joined)
                throw Error("The tokenizer's merge “%1” is not two tokens of its vocabulary.",
                            excerptOf(halves[i] + " " + second));
            const std::uint64_t pair = pairKey(*left, *right);
            merges_.push_back({pair, *joined});
            ranks_.set(
                pair, [&](int rank) { return merges_[rank].pair == pair; }, static_cast<int>(i / 2));
        }
    }

    /// With no unknown token, a character outside the vocabulary is left out, as in the tokenizers library.
    std::vector<Subword> characters(std::string_view word) const {
        std::vector<Subword> symbols;
        while (!word.empty()) {
            const std::string_view character = word.substr(0, firstCharacter(word).length);
            word.remove_prefix(character.size());
            if (const auto id = idOf(character))
                symbols.push_back({*id});
            else if ((byteFallback_ && appendBytes(character, symbols)) || !unknownId_)
                continue;
            else if (fuseUnknown_ && !symbols.empty() && !symbols.back().unknownText.empty())
                symbols.back().unknownText += character;
            else
                symbols.push_back(unknown(character));
        }
        return symbols;
    }

    /// A queue over a linked list keeps a very long word from taking quadratic time.
    void mergeAll(std::vector<Subword>& symbols, std::vector<MergeStep>* made = nullptr) const {
        const std::size_t end = symbols.size();
        std::vector<std::size_t> next(end);
        std::vector<std::size_t> previous(end);
        using Offer = std::pair<int, std::size_t>; // Rank, then position.
        std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
        const auto rankAt = [&](std::size_t at) -> std::optional<int> {
            if (at >= end || next[at] == end)
                return std::nullopt;
            const std::uint64_t pair = pairKey(symbols[at].id, symbols[next[at]].id);
            return ranks_.find(pair, [&](int rank) { return merges_[rank].pair == pair; });
        };
        const auto offer = [&](std::size_t at) {
            if (const auto rank = rankAt(at))
                offers.emplace(*rank, at);
        };
        for (std::size_t at = 0; at < end; ++at) {
            next[at] = at + 1;
            previous[at] = at == 0 ? end : at - 1;
            offer(at);
        }
        while (!offers.empty()) {
            const auto [rank, at] = offers.top();
            offers.pop();
            if (rankAt(at) != rank)
                continue;
            if (made != nullptr)
                made->push_back({rank, static_cast<int>(at), static_cast<int>(next[at]),
                                 static_cast<int>(next[next[at]])});
            symbols[at] = {merges_[rank].id};
            symbols[next[at]].id = mergedAway;
            next[at] = next[next[at]];
            if (next[at] != end)
                previous[next[at]] = at;
            offer(previous[at]);
            offer(at);
        }
    }

    std::vector<Merge> merges_; ///< By rank.
    HashIndex ranks_;
    bool fuseUnknown_ = false;
    bool byteFallback_ = false;
    bool wholeWordsFirst_ = false;
};

} // namespace

std::unique_ptr<SubwordModel> bytePairModel(TokenizerDescription& description) {
    return std::make_unique<BytePairModel>(description);
}

} // namespace attnlab
