#pragma once

#include "core/math/matrix.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace attnlab {

using Json = nlohmann::json;

constexpr int maxJsonDepth = 64;

// These throw an Error that names the source if the text is not JSON, or is nested too deeply.

/// Any value, with comments allowed.
Json parseCommentedJson(std::string_view text, const std::string& source);
Json parseJsonObject(std::string_view text, const std::string& source);
Json readJsonObject(const std::filesystem::path& path);

/// In quotes, with any invalid UTF-8 replaced.
std::string jsonString(std::string_view text);

/// A list of rows, each number with just the digits that read back exactly; null where not finite.
void appendJsonMatrix(std::string& out, const Matrix& matrix, std::string_view betweenRows = ", ");
void appendJsonMatrix(std::string& out, const PreciseMatrix& matrix, std::string_view betweenRows = ", ");

} // namespace attnlab
