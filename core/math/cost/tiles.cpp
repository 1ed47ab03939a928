#include "core/math/cost/tiles.h"

#include "core/error.h"

#include <algorithm>
#include <cmath>

namespace attnlab {
namespace {

/// Never above 1, so it can't overflow.
double powerBelow(double score, double largest) {
    return std::isinf(largest) ? 0 : std::exp(score - largest);
}

FoldedTile foldTile(const FoldedTile& before, const ViewOf<double>& scores, const ViewOf<double>& V) {
    FoldedTile after;
    after.largest = std::max(before.largest, scores.maxCoeff());
    after.shrink = powerBelow(before.largest, after.largest);
    after.powers = scores.unaryExpr([&](double score) { return powerBelow(score, after.largest); });
    after.sum = after.shrink * before.sum + after.powers.sum();
    after.blend = after.shrink * before.blend + after.powers.lazyProduct(V);
    return after;
}

} // namespace

PreciseMatrix FoldedTile::output() const {
    return blend / (sum > 0 ? sum : 1);
}

std::vector<FoldedTile> foldTiles(const ViewOf<double>& scores, const ViewOf<double>& V, int tileSize) {
    if (scores.rows() != 1 || scores.cols() != V.rows() || tileSize < 1)
        throw Error("Tiles need one row of scores, a value for each score, and a size of at least 1.");
    const FoldedTile nothing{.largest = -HUGE_VAL, .blend = PreciseMatrix::Zero(1, V.cols())};
    std::vector<FoldedTile> tiles;
    for (Eigen::Index first = 0; first < scores.cols(); first += tileSize) {
        const Eigen::Index count = std::min<Eigen::Index>(tileSize, scores.cols() - first);
        tiles.push_back(foldTile(tiles.empty() ? nothing : tiles.back(), scores.middleCols(first, count),
                                 V.middleRows(first, count)));
    }
    return tiles;
}

} // namespace attnlab
