#include "core/text/pretrained/subwords.h"

#include <algorithm>

namespace attnlab {
namespace {

/// WordPiece: take the longest piece that fits, again and again. If ever none fits, the word is unknown.
class WordPieceModel final : public SubwordModel {
public:
    explicit WordPieceModel(TokenizerDescription& description) : SubwordModel(std::move(description.pieces)) {
        const Json& options = description.pipeline.at("model");
        mark_ = optionIn<std::string>(options, "continuing_subword_prefix", "##");
        longestWord_ = optionIn(options, "max_input_chars_per_word", 100);
        unknownId_ = idOf(optionIn<std::string>(options, "unk_token", "[UNK]"));
        longestPiece_ = std::ranges::max(pieces(), {}, &std::string::size).size();
    }

    void append(std::string_view word, std::vector<Subword>& subwords) const override {
        const std::size_t before = subwords.size();
        const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
        if (std::ranges::count_if(word, startsCharacter) > longestWord_ || !appendPieces(word, subwords)) {
            subwords.resize(before);
            subwords.push_back(unknown(word));
        }
    }

    std::optional<std::string> continuationMark() const override { return mark_; }

private:
    bool appendPieces(std::string_view word, std::vector<Subword>& subwords) const {
        for (std::string mark; !word.empty(); mark = mark_) {
            std::string piece = mark + std::string(word.substr(0, longestPiece_));
            while (piece.size() > mark.size() && !idOf(piece))
                piece.pop_back();
            if (piece.size() == mark.size())
                return false;
            subwords.push_back({*idOf(piece)});
            word.remove_prefix(piece.size() - mark.size());
        }
        return true;
    }

    std::string mark_;
    int longestWord_ = 0;
    std::size_t longestPiece_ = 0;
};

} // namespace

std::unique_ptr<SubwordModel> wordPieceModel(TokenizerDescription& description) {
    return std::make_unique<WordPieceModel>(description);
}

} // namespace attnlab
