#pragma once

#include "core/formats/imported/run.h"

#include <variant>

namespace attnlab {

/// Reads savedJson(). Scenes of format 1 hold all of a file's arrays instead. Throws an Error if it is
/// damaged.
std::variant<ImportedRun, FileArrays> parseSavedJson(std::string_view text);

} // namespace attnlab
