#include "core/error.h"
#include "core/io/unicode.h"
#include "core/text/pretrained/subwords.h"

#include <algorithm>

namespace attnlab {
namespace {

/// SentencePiece's unigram model: of all the ways to cut a word, the one whose pieces are likeliest.
class UnigramModel final : public SubwordModel {
public:
    explicit UnigramModel(TokenizerDescription& description)
        : SubwordModel(std::move(description.pieces)), scores_(std::move(description.scores)) {
        const Json& options = description.pipeline.at("model");
        if (scores_.size() != pieces().size())
            throw Error("The tokenizer has %1 pieces but %2 scores.", pieces().size(), scores_.size());
        if (const int id = optionIn(options, "unk_id", -1); id >= 0 && id < std::ssize(scores_))
            unknownId_ = id;
        byteFallback_ = optionIn(options, "byte_fallback", false);
        singlePrecision_ = optionIn(options, "single_precision", false);
        longestPiece_ = std::ranges::max(pieces(), {}, &std::string::size).size();
        constexpr double unknownPenalty = 10;
        unknownScore_ = std::ranges::min(scores_) - unknownPenalty;
    }

    void append(std::string_view word, std::vector<Subword>& subwords) const override {
        const std::vector<Path> best = bestPaths(word);
        std::vector<std::string_view> cuts;
        for (std::size_t end = word.size(); end > 0;) {
            std::size_t start = best[end].start;
            while (best[end].unknown && start > 0 && best[start].unknown)
                start = best[start].start;
            cuts.push_back(word.substr(start, end - start));
            end = start;
        }
        for (auto cut = cuts.rbegin(); cut != cuts.rend(); ++cut) {
            if (const auto id = idOf(*cut))
                subwords.push_back({*id});
            else if (!byteFallback_ || !appendBytes(*cut, subwords))
                subwords.push_back(unknown(*cut));
        }
    }

private:
    /// The best way to reach a position, by its last piece.
    struct Path {
        bool reached = false;
        bool unknown = false;
        double score = 0;
        std::size_t start = 0;
    };

    /// Viterbi's algorithm.
    std::vector<Path> bestPaths(std::string_view word) const {
        std::vector<Path> best(word.size() + 1);
        for (std::size_t start = 0; start < word.size();) {
            const auto offer = [&](std::size_t length, double score, bool isUnknown) {
                Path& path = best[start + length];
                const double sum = best[start].score + score;
                const double total = singlePrecision_ ? static_cast<float>(sum) : sum;
                if (!path.reached || total > path.score)
                    path = {true, isUnknown, total, start};
            };
            const std::size_t character = firstCharacter(word.substr(start)).length;
            for (std::size_t length = character; length <= std::min(longestPiece_, word.size() - start);
                 ++length)
                if (const auto id = idOf(word.substr(start, length)))
                    offer(length, scores_[static_cast<std::size_t>(*id)], id == unknownId_);
            if (!idOf(word.substr(start, character)))
                offer(character, unknownScore_, true);
            start += character;
        }
        return best;
    }

    std::vector<double> scores_;
    double unknownScore_ = 0;
    std::size_t longestPiece_ = 0;
    bool byteFallback_ = false;
    bool singlePrecision_ = false; ///< As in SentencePiece itself, where rounding settles ties.
};

} // namespace

std::unique_ptr<SubwordModel> unigramModel(TokenizerDescription& description) {
    return std::make_unique<UnigramModel>(description);
}

} // namespace attnlab
