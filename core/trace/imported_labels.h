#pragma once

#include "core/trace/imported_trace.h"

namespace attnlab {

struct ImportedLabels {
    std::vector<Token> queries;
    std::vector<Token> keys;
};

std::vector<Token> labelTokens(std::span<const std::string> texts);

ImportedLabels numberedLabels(const AttentionAxes& axes);

/// The labels that a file has for one of its arrays; positions where it has none.
ImportedLabels labelsInFile(const std::vector<NamedArray>& file, Kind kind, const AttentionAxes& axes,
                            int batch);

/// Puts a list of tokens on each side that it fits, or on the queries and then the keys if it is as long as
/// both. Returns whether it fitted.
bool applyTokens(std::vector<std::string> tokens, ImportedLabels& labels);

/// The Error for a list that doesn't fit.
[[noreturn]] void refuseTokenCount(std::size_t count, const AttentionAxes& axes);

} // namespace attnlab
