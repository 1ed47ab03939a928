#pragma once

#include "core/text/pretrained/description.h"
#include "core/text/pretrained/hash_index.h"
#include "core/text/pretrained/merges.h"

namespace attnlab {

/// A token of a text, before it is made readable.
struct Subword {
    int id = 0;
    std::string unknownText; ///< What it stands for, if it is the unknown token.
};

/// Cuts one word into the pieces of a vocabulary.
class SubwordModel {
public:
    explicit SubwordModel(std::vector<std::string> pieces);
    virtual ~SubwordModel() = default;

    virtual void append(std::string_view word, std::vector<Subword>& subwords) const = 0;
    virtual bool joinsPairs() const { return false; }
    /// If it joins pairs: appends the symbols that the word starts as, and the merges that append() makes.
    virtual void appendUnmerged(std::string_view, std::vector<Subword>&, std::vector<MergeStep>&) const {}
    /// What starts a piece that continues a word: WordPiece's "##".
    virtual std::optional<std::string> continuationMark() const { return std::nullopt; }

    const std::vector<std::string>& pieces() const { return pieces_; }
    std::optional<int> unknownId() const { return unknownId_; }

protected:
    std::optional<int> idOf(std::string_view piece) const;
    /// Appends the tokens <0x00> to <0xFF> for a text, if the vocabulary has them.
    bool appendBytes(std::string_view text, std::vector<Subword>& subwords) const;
    /// Throws if the vocabulary has no unknown token.
    Subword unknown(std::string_view text) const;

    std::optional<int> unknownId_;

private:
    std::vector<std::string> pieces_;
    HashIndex ids_;
};

std::unique_ptr<SubwordModel> subwordModelOf(TokenizerDescription& description);

// One file each. They take the description's pieces.
std::unique_ptr<SubwordModel> bytePairModel(TokenizerDescription& description);
std::unique_ptr<SubwordModel> wordPieceModel(TokenizerDescription& description);
std::unique_ptr<SubwordModel> unigramModel(TokenizerDescription& description);
std::unique_ptr<SubwordModel> marianModel(TokenizerDescription& description);

} // namespace attnlab
