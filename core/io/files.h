#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace attnlab {

/// Both throw an Error that names the file and the cause.
std::string readFile(const std::filesystem::path& path);
/// Atomic: after a failure or a kill, a file that was there is still whole.
void writeFile(const std::filesystem::path& path, std::string_view content);

} // namespace attnlab
