#pragma once

#include "core/error.h"
#include "core/formats/arrays/array.h"
#include "core/formats/arrays/bytes.h"

#include <string_view>

namespace attnlab {

constexpr std::string_view npyMagic = "\x93NUMPY";

/// NumPy's .npy: floats, integers, booleans or texts, in either byte order and either axis order.
/// Only the header and texts are read now.
NamedArray npyArray(const BytesPtr& bytes, const std::string& name);
/// NumPy's .npz: a zip of those, stored or deflated.
FileArrays npzArrays(const BytesPtr& bytes);
/// With its values filled in.
NamedArray parseNpy(std::string_view bytes, const std::string& name);

/// As float32, int64 or Unicode; never pickled.
std::string toNpy(const NamedArray& array);
std::string toNpz(const std::vector<NamedArray>& arrays);

/// Says how to save a usable array in place of a pickled one.
Error pickleRefusal(const std::string& name);
Error typeRefusal(const std::string& name, std::string_view type);
Error officeRefusal();

} // namespace attnlab
