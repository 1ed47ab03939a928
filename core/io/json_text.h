#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace attnlab {

using Json = nlohmann::json;

// These throw an Error that names the source if the text is not JSON, or is nested too deeply.

/// Any value, with comments allowed.
Json parseCommentedJson(std::string_view text, const std::string& source);
Json parseJsonObject(std::string_view text, const std::string& source);
Json readJsonObject(const std::filesystem::path& path);

} // namespace attnlab
