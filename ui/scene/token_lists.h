#pragma once

// Tokens as the command line names them, by their numbers from 0. Each of these throws an Error that names
// the flag, and quotes what is malformed or not among the `count` tokens.

#include <QString>

#include <utility>
#include <vector>

namespace attnlab {

/// The first and the last of "7" or "7-9".
std::pair<int, int> tokenRangeFromText(const QString& text, int count, const char* flag);
/// "0,7-9": in the order given, each once.
std::vector<int> tokensFromText(const QString& text, int count, const char* flag);
/// The "4,1" of --pin: a token's row, and a column that the caller checks.
std::pair<int, int> pinnedCellFromText(const QString& text, int count);

} // namespace attnlab
