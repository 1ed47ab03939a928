#pragma once

#include "core/io/arrays/array.h"

#include <filesystem>

namespace attnlab {

/// Every array in a .npy, .npz, .safetensors, JSON or table file. A table's labels are "queries" and "keys".
std::vector<NamedArray> readArrays(const std::filesystem::path& path);

/// One token a line.
std::vector<std::string> readTokens(const std::filesystem::path& path);

} // namespace attnlab
