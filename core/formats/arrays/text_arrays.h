#pragma once

#include "core/formats/arrays/array.h"
#include "core/formats/arrays/text_options.h"

#include <filesystem>

namespace attnlab {

/// The arrays in JSON, a table or a printed array. A table's labels are "queries" and "keys".
FileArrays parseTextArrays(std::string_view bytes, const std::string& name, const TextOptions& options = {});

bool isJsonText(std::string_view text, const std::string& name);

/// For a file that is no table: throws if an option for tables is set.
void refuseTableOptions(const TextOptions& options, const std::string& name);

/// One token a line.
std::vector<std::string> readTokens(const std::filesystem::path& path, const TextOptions& options = {});

} // namespace attnlab
