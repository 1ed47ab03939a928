#pragma once

#include "core/math/kernels/simd/routines.h"

namespace attnlab::kernels {

/// The largest block: 96 KiB of floats, which stay in the second-level cache beside the next.
constexpr int blockDepth = 256;
constexpr int blockWidth = 96;

/// C = start + A·block, for many rows. `start` may be C. Meanwhile `next` is fetched into the cache.
using BlockProduct = void (*)(RowsOf<const float> A, const StoredMatrix& block, RowsOf<const float> start,
                              RowsOf<float> C, const StoredMatrix& next);

/// One for each of supportedRoutines().
const std::vector<BlockProduct>& supportedBlockProducts();

template <class Float>
RowsOf<Float> cornerFrom(RowsOf<Float> rows, int top, int left) {
    return {rows[top] + left, rows.count - top, rows.stride};
}

} // namespace attnlab::kernels
