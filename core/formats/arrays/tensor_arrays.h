#pragma once

#include "core/formats/arrays/array.h"
#include "core/formats/arrays/bytes.h"

namespace attnlab {

/// The arrays of a safetensors file. Only its header is read now.
FileArrays safetensorsArrays(const BytesPtr& bytes, const std::string& fileName);

} // namespace attnlab
