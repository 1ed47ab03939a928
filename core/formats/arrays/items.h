#pragma once

#include "core/formats/arrays/array.h"
#include "core/formats/arrays/bytes.h"

namespace attnlab {

/// How an array's numbers or texts lie in a file.
struct ItemLayout {
    char kind = 'f'; ///< NumPy's letter (f, i, u, b, U or S), or B for bfloat16.
    std::size_t itemBytes = 0;
    bool bigEndian = false;
    bool fortranOrder = false;
    ArrayShape shape;
    std::size_t offset = 0;
};

/// Texts are read now, and numbers when they are asked for. Throws an Error if the bytes are too few.
NamedArray arrayIn(const BytesPtr& bytes, const ItemLayout& layout, const std::string& name,
                   ArrayAllowance& allowance);

std::uint64_t unsignedFrom(std::string_view bytes, bool bigEndian);

} // namespace attnlab
