#pragma once

#include "core/io/arrays/array.h"
#include "core/io/arrays/text_options.h"

#include <filesystem>

namespace attnlab {

/// The arrays in JSON, a table or a printed array. A table's labels are "queries" and "keys".
FileArrays parseTextArrays(std::string_view bytes, const std::string& name, const TextOptions& options = {});

/// One token a line.
std::vector<std::string> readTokens(const std::filesystem::path& path, const TextOptions& options = {});

} // namespace attnlab
