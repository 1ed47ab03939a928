#pragma once

#include "core/math/matrix.h"

namespace attnlab {

/// Where block `index` of `blocks` starts among `count` rows or columns.
inline Eigen::Index blockStart(Eigen::Index index, Eigen::Index blocks, Eigen::Index count) {
    return index * count / blocks;
}

/// Shrinks a matrix to at most rows × columns. Each block gives its number of largest magnitude, so that
/// peaks survive. NaN (missing) and −∞ (masked) don't count; a block with nothing else gives its first.
Matrix maxPooled(const View& values, Eigen::Index rows, Eigen::Index columns);

} // namespace attnlab
