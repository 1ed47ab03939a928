#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace attnlab {

/// Both throw an Error that names the file and the cause. Files over 2 GiB are not read.
std::string readFile(const std::filesystem::path& path);
/// Atomic: after a failure or a kill, a file that was there is still whole.
void writeFile(const std::filesystem::path& path, std::string_view content);

/// A path as UTF-8 without quotes, for messages.
std::string pathText(const std::filesystem::path& path);

} // namespace attnlab
