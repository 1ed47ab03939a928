#pragma once

#include "core/formats/arrays/layers.h"
#include "core/formats/imported/axes.h"
#include "core/trace/address.h"

namespace attnlab {

/// As the file or the user spells them.
struct ImportedLabels {
    std::vector<std::string> queries;
    std::vector<std::string> keys;

    bool operator==(const ImportedLabels&) const = default;
};

ImportedLabels numberedLabels(const AttentionAxes& axes);

/// The labels that a file has for one of its arrays; positions where it has none. If the array is
/// `generated`, the list may end in the last token that was written, which was never read.
ImportedLabels labelsInFile(const std::vector<JoinedArray>& file, Kind kind, const AttentionAxes& axes,
                            int batch, bool generated);

/// How many sentences the file's tokens are for; 0 if it has no tokens.
std::size_t sentencesInFile(const std::vector<JoinedArray>& file);

/// Puts a list of tokens on each side that it fits, or on the queries and then the keys if it is as long as
/// both. Returns whether it fitted.
bool applyTokens(std::vector<std::string> tokens, ImportedLabels& labels, bool generated = false);

/// The Error for a list that doesn't fit.
[[noreturn]] void refuseTokenCount(std::size_t count, const AttentionAxes& axes);

} // namespace attnlab
