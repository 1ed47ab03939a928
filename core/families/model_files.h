#pragma once

#include "core/io/mapped_file.h"

#include <map>

namespace attnlab {

using ModelFiles = std::map<std::filesystem::path, FileIdentity>;

/// The files of a folder that loadModel() may read. While the result is the same, so is the model.
ModelFiles modelFilesIn(const std::filesystem::path& folder);

} // namespace attnlab
