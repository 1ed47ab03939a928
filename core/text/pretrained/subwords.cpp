#include "core/text/pretrained/subwords.h"

#include "core/error.h"
#include "core/io/unicode.h"

namespace attnlab {

SubwordModel::SubwordModel(std::vector<std::string> pieces)
    : pieces_(std::move(pieces)), ids_(pieces_.size()) {
    if (pieces_.empty())
        throw Error("The tokenizer has no vocabulary.");
    for (int id = 0; id < std::ssize(pieces_); ++id)
        if (const std::string_view piece = pieces_[id]; !piece.empty())
            ids_.set(
                std::hash<std::string_view>()(piece), [&](int other) { return pieces_[other] == piece; }, id);
}

std::optional<int> SubwordModel::idOf(std::string_view piece) const {
    return ids_.find(std::hash<std::string_view>()(piece), [&](int id) { return pieces_[id] == piece; });
}

bool SubwordModel::appendBytes(std::string_view text, std::vector<Subword>& subwords) const {
    const std::size_t before = subwords.size();
    for (const char byte : text) {
        char piece[8];
        std::snprintf(piece, sizeof piece, "<0x%02X>", static_cast<unsigned char>(byte));
        const std::optional<int> id = idOf(piece);
        if (!id) {
            subwords.resize(before);
            return false;
        }
        subwords.push_back({*id});
    }
    return true;
}

Subword SubwordModel::unknown(std::string_view text) const {
    if (!unknownId_)
        throw Error("The tokenizer can't read “%1”, and has no unknown token.", excerptOf(text));
    return {*unknownId_, std::string(text)};
}

std::unique_ptr<SubwordModel> subwordModelOf(TokenizerDescription& description) {
    if (description.cutting)
        return marianModel(description);
    // The oldest files don't name their model.
    const Json& model = description.pipeline.at("model");
    const auto type = optionIn<std::string>(model, "type",
                                            !description.scores.empty()                  ? "Unigram"
                                            : model.contains("max_input_chars_per_word") ? "WordPiece"
                                            : !description.merges.empty()                ? "BPE"
                                                                                         : "WordLevel");
    if (type == "BPE")
        return bytePairModel(description);
    if (type == "WordPiece")
        return wordPieceModel(description);
    if (type == "Unigram")
        return unigramModel(description);
    refuseTokenizerOption("model", type);
}

} // namespace attnlab
