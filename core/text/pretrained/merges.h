#pragma once

// The steps of byte-pair encoding, for showing them.

#include "core/text/tokenizer.h"

namespace attnlab {

struct MergeStep {
    int rank = 0;   ///< Its place in the tokenizer's list, which is the order in which they were learned.
    int first = 0;  ///< It joins the symbols from `first` up to `middle`
    int middle = 0; ///< with those from `middle` up to `end`.
    int end = 0;
};

struct MergeHistory {
    std::vector<std::string> symbols; ///< What the text starts as: the bytes of each, mostly one.
    std::vector<MergeStep> merges;    ///< In the order in which they are made.
};

/// Empty unless the tokenizer is a byte-pair encoding. The symbols that the merges leave are the text's
/// tokens.
std::optional<MergeHistory> mergeHistory(const Tokenizer& tokenizer, std::string_view text);

/// What a tokenizer implements for that.
class TellsMerges {
public:
    virtual ~TellsMerges() = default;

    /// Word after word.
    virtual std::optional<MergeHistory> mergesIn(std::string_view text) const = 0;
};

} // namespace attnlab
