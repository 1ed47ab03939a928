#pragma once

#include "core/math/matrix.h"

#include <string>
#include <string_view>

namespace attnlab {

/// In quotes, with any invalid UTF-8 replaced.
std::string jsonString(std::string_view text);

/// A list of rows, each number with just the digits that read back exactly; null where not finite.
void appendJsonMatrix(std::string& out, const Matrix& matrix, std::string_view betweenRows = ", ");
void appendJsonMatrix(std::string& out, const PreciseMatrix& matrix, std::string_view betweenRows = ", ");

} // namespace attnlab
