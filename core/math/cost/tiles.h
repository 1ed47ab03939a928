#pragma once

// FlashAttention's running softmax: one query meets its keys a tile at a time, and keeps only three things.

#include "core/math/matrix.h"

#include <vector>

namespace attnlab {

/// One tile, and all that is kept once it has been folded in.
struct FoldedTile {
    PreciseMatrix powers; ///< exp(score − largest) for the tile's keys.
    double shrink = 0;    ///< exp(largest before − largest), which corrects the earlier sum and blend.

    double largest = 0;  ///< Of the scores so far.
    double sum = 0;      ///< Of the powers so far.
    PreciseMatrix blend; ///< Of the values so far, each times its power: 1 × dᵥ.

    /// softmax(the scores so far) · their values. Zeros while the mask has hidden every score.
    PreciseMatrix output() const;
};

/// One row of m scores, −∞ where masked, and m × dᵥ values, in tiles of `tileSize` keys; the last may be
/// short.
std::vector<FoldedTile> foldTiles(const ViewOf<double>& scores, const ViewOf<double>& V, int tileSize);

} // namespace attnlab
