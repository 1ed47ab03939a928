#include "core/math/kernels/stored_matrix.h"

#include <Eigen/Core>

#include <bit>
#include <cstring>

namespace attnlab {
namespace {

static_assert(std::endian::native == std::endian::little, "Safetensors are little-endian");

template <class Number>
float numberAt(const char* address) {
    Number number;
    std::memcpy(static_cast<void*>(&number), address, sizeof number);
    return static_cast<float>(number);
}

} // namespace

float StoredMatrix::at(int row, int column) const {
    const char* place = address(row, column);
    return type == NumberType::F32   ? numberAt<float>(place)
           : type == NumberType::F16 ? numberAt<Eigen::half>(place)
                                     : numberAt<Eigen::bfloat16>(place);
}

} // namespace attnlab
