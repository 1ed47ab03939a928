#pragma once

#include "core/error.h"

#include <map>
#include <string>
#include <vector>

namespace attnlab {

/// Two runs of bytes that become one token.
using BytePair = std::pair<std::string, std::string>;

/// Byte-pair encoding: starts from single bytes, and keeps joining the commonest neighbours within a word.
/// It stops at `most` merges, or once characters are whole and no pair comes three times. A token is whole
/// characters, or a part of one.
std::vector<BytePair> learnBytePairs(const std::map<std::string, int>& wordCounts, int most,
                                     const StopRequested& stop = {});

} // namespace attnlab
