#pragma once

#include "core/io/arrays/array.h"
#include "core/io/arrays/bytes.h"

namespace attnlab {

/// The arrays of a safetensors file. Only its header is read now.
FileArrays safetensorsArrays(const BytesPtr& bytes, const std::string& fileName);

} // namespace attnlab
