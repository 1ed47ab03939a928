#pragma once

#include "core/formats/arrays/text_arrays.h"

namespace attnlab {

/// Every array in a .npy, .npz, .safetensors or text file. Binary numbers are read on demand.
FileArrays readArrays(const std::filesystem::path& path, const TextOptions& options = {});

} // namespace attnlab
