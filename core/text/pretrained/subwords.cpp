#include "core/text/pretrained/subwords.h"

#include "core/error.h"
#include "core/text/unicode.h"

namespace attnlab {

SubwordModel::SubwordModel(std::vector<std::string> pieces) : pieces_(std::move(pieces)) {
    if (pieces_.empty())
        throw Error("The tokenizer has no vocabulary.");
    ids_.reserve(pieces_.size());
    for (std::size_t id = 0; id < pieces_.size(); ++id)
        if (!pieces_[id].empty())
            ids_[pieces_[id]] = static_cast<int>(id);
}

std::optional<int> SubwordModel::idOf(std::string_view piece) const {
    const auto found = ids_.find(piece);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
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
