#pragma once

#include "core/error.h"
#include "core/io/arrays/array.h"

#include <string_view>

namespace attnlab {

constexpr std::string_view npyMagic = "\x93NUMPY";

/// NumPy's .npy: floats, integers, booleans or texts, in either byte order and either axis order.
NamedArray parseNpy(std::string_view bytes, const std::string& name);
/// From bare numbers in C order, of a type as NumPy writes it: "<f4".
NamedArray arrayOfBytes(const std::string& name, std::string_view type, ArrayShape shape,
                        std::string_view bytes);
/// NumPy's .npz: a zip of those, stored or deflated.
std::vector<NamedArray> parseNpz(std::string_view bytes);

/// As float32, int64 or Unicode; never pickled.
std::string toNpy(const NamedArray& array);
std::string toNpz(const std::vector<NamedArray>& arrays);

/// Says how to save a usable array in place of a pickled one.
Error pickleRefusal(const std::string& name);

} // namespace attnlab
