#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace attnlab {

bool isNameOfTotal(std::string_view label);

/// Labels that a spreadsheet leaves alone: '=1+1 is no formula, '007 no number, and a second "the" is
/// "the (2)".
std::vector<std::string> guardedLabels(const std::vector<std::string>& labels);
/// The inverse.
std::vector<std::string> unguardedLabels(std::vector<std::string> labels);

} // namespace attnlab
