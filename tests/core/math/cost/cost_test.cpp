#include "core/math/cost/sizes.h"
#include "core/math/cost/tiles.h"

#include <catch2/catch.hpp>

#include <cmath>

using namespace attnlab;

TEST_CASE("Two tiles come out as they do by hand", "[cost]") {
    const PreciseMatrix scores{{0, 1, 2, 1}}, V{{1}, {2}, {-1}, {3}};
    const std::vector<FoldedTile> tiles = foldTiles(scores, V, 2);
    REQUIRE(tiles.size() == 2);
    CHECK(tiles[0].largest == 1);
    CHECK(tiles[0].sum == Approx(1.367879));
    CHECK(tiles[0].blend(0) == Approx(2.367879));
    CHECK(tiles[1].shrink == Approx(0.367879));
    CHECK(tiles[1].sum == Approx(1.871094));
    CHECK(tiles[1].output()(0) == Approx(0.520943));
}

TEST_CASE("Tiles of any size end on plain softmax's output, under any mask and at any scale", "[cost]") {
    constexpr int tokens = 11;
    const double scale = GENERATE(1.0, 2000.0);
    const int window = GENERATE(1, 3, 11);
    const auto scattered = [](Eigen::Index i, Eigen::Index j) { return std::sin(1.7 * i + 2.9 * j * j + 1); };
    const PreciseMatrix V = PreciseMatrix::NullaryExpr(tokens, 3, scattered);
    const PreciseMatrix unmasked = scale * PreciseMatrix::NullaryExpr(tokens, tokens, scattered);
    const PreciseMatrix scores = masked<double>(unmasked, slidingWindowMask(tokens, window));
    const PreciseMatrix plain = blend<double>(softmax<double>(scores), V);
    for (int size = 1; size <= tokens + 1; ++size)
        for (int row = 0; row < tokens; ++row)
            CHECK((foldTiles(scores.row(row), V, size).back().output() - plain.row(row)).norm() < 1e-12);
    CHECK(foldTiles(PreciseMatrix::Constant(1, tokens, -HUGE_VAL), V, 4).back().output().isZero());
    CHECK_THROWS(foldTiles(scores.row(0), V, 0));
    CHECK_THROWS(foldTiles(scores.row(0), V.topRows(3), 2));
}

TEST_CASE("A window's reach is where its masks, applied one after another, lead", "[cost]") {
    constexpr int tokens = 30;
    CHECK((slidingWindowMask(tokens, tokens) == causalMask(tokens, tokens)).all());
    for (int window = 1; window <= 5; ++window) {
        PreciseMatrix paths = PreciseMatrix::Identity(tokens, tokens);
        for (int layers = 1; layers <= 6; ++layers) {
            paths = blend<double>(slidingWindowMask(tokens, window).cast<double>().matrix(), paths);
            CHECK((paths.row(tokens - 1).array() > 0).count() == windowReach(window, layers));
        }
    }
}
