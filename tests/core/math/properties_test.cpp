// The claims that the course makes about the maths.

#include "core/math/attention.h"
#include "core/math/embedding.h"
#include "core/math/layers.h"
#include "core/math/positions.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;
using test::gap;
using test::gaussian;

TEST_CASE("One-hot words are all unrelated", "[math]") {
    const Matrix words = oneHot(std::vector{7, 0, 3}, 9);
    CHECK(cosineSimilarities(words) == Matrix::Identity(3, 3));
    CHECK(distances(words.cast<double>())(0, 2) == Approx(std::sqrt(2)));
    CHECK(cosine(Vector{{3, 4}}, Vector{{8, 6}}) == Approx(0.96));
    CHECK(cosine(Vector::Zero(2), Vector::Ones(2)) == 0);
    CHECK_THROWS_WITH(oneHot(std::vector{9}, 9), Contains("no token 9"));
}

TEST_CASE("The distance between positions depends only on their offset", "[math]") {
    const PreciseMatrix apart = distances(sinusoidalPositions(50, 16));
    for (int offset = 1; offset < 50; ++offset)
        CHECK(apart.diagonal(offset).maxCoeff() - apart.diagonal(offset).minCoeff() < 1e-12);
    CHECK(apart(41, 42) == Approx(1.0147).margin(5e-5));
    // Farther is only roughly farther.
    CHECK(apart(0, 3) == Approx(2.217).margin(5e-4));
    CHECK(apart(0, 6) == Approx(1.764).margin(5e-4));
    CHECK(distances(sinusoidalPositions(50, 16, 10000, SinusoidLayout::SinesThenCosines)).isApprox(apart));

    const PreciseMatrix slipped = distances(sinusoidalPositions(50, 16, 10000, SinusoidLayout::ColumnSlip));
    CHECK(slipped.diagonal(1).minCoeff() == Approx(0.111).margin(5e-4));
    CHECK(slipped.diagonal(1).maxCoeff() == Approx(1.012).margin(5e-4));
}

TEST_CASE("Tables of positions take any sensible size", "[math]") {
    CHECK(sinusoidalPositions(3, 5)(2, 4) == Approx(std::sin(2 / std::pow(10000, 0.8))));
    CHECK(sinusoidalPositions(2, 1, 10000, SinusoidLayout::Tensor2Tensor)(1, 0) == Approx(std::sin(1)));
    CHECK(fractionPositions(6)(1, 0) == Approx(0.2));
    CHECK(fractionPositions(9)(1, 0) == Approx(0.125));
    CHECK(fractionPositions(1)(0, 0) == 0);
    CHECK(countingPositions(3, 2) == PreciseMatrix{{1, 1}, {2, 2}, {3, 3}});

    CHECK_THROWS_WITH(sinusoidalPositions(0, 4), Contains("at least 1"));
    CHECK_THROWS_WITH(sinusoidalPositions(2'000'000'000, 2'000'000'000), Contains("allowed"));
    for (const double base : {0.0, -2.0, double{NAN}, double{INFINITY}})
        CHECK_THROWS_WITH(sinusoidalPositions(2, 2, base), Contains("base"));
}

TEST_CASE("A rotated query and key meet by their offset alone", "[math]") {
    std::mt19937 random(1);
    const Matrix q = gaussian(1, 8, random);
    const Matrix k = gaussian(1, 8, random);
    const std::vector<double> speeds = rotarySpeeds(8);
    const auto product = [&](int from, int to) {
        return dotProducts(rotate(q, speeds, from), rotate(k, speeds, to));
    };
    CHECK(gap(product(5, 2), product(905, 902)) < 1e-5);
    CHECK(gap(product(5, 2), product(5, 3)) > 1e-2);
}

TEST_CASE("Softmax rows sum to 1, and masked keys get exactly nothing", "[math]") {
    std::mt19937 random(2);
    for (const float spread : {0.0F, 1.0F, 100.0F, 1e30F}) {
        const Matrix weights = softmax(masked(spread * gaussian(19, 19, random), causalMask(19, 19)));
        CHECK(gap(weights.rowwise().sum(), Matrix::Ones(19, 1)) < 1e-6);
        CHECK(weights(0, 0) == 1);
        CHECK(causalMask(19, 19).select(0.0F, weights).matrix().isZero(0));
    }
    CHECK(gap(softmax(masked(Matrix{{2, 1, 3}}, paddingMask(1, 3, 2))), Matrix{{0.73, 0.27, 0}}) < 0.005);
    CHECK(softmax(masked(Matrix{{2, 1, 3}}, paddingMask(1, 3, 0))) == Matrix::Zero(1, 3));
}

TEST_CASE("Without the scale, softmax saturates", "[math]") {
    std::mt19937 random(3);
    const auto meanTop = [&](bool scaled) {
        double total = 0;
        for (int trial = 0; trial < 100; ++trial) {
            const Matrix K = gaussian(10, 64, random);
            total += attention(gaussian(20, 64, random), K, K, {.scaled = scaled})
                         .weights.rowwise()
                         .maxCoeff()
                         .mean();
        }
        return total / 100;
    };
    CHECK(meanTop(false) == Approx(0.87).margin(0.015));
    CHECK(meanTop(true) == Approx(0.32).margin(0.015));
}

TEST_CASE("Equal scores give the mean, and V doesn't move the weights", "[math]") {
    std::mt19937 random(4);
    const Matrix K = gaussian(5, 4, random);
    const Matrix V = gaussian(5, 3, random);
    CHECK(gap(attention(Matrix::Zero(1, 4), K, V).output, V.colwise().mean()) < 1e-6);
    CHECK(attention(K, K, V).weights == attention(K, K, 2 * V).weights);
}

TEST_CASE("The feed-forward layer works row by row, and can be negative", "[math]") {
    std::mt19937 random(5);
    const Matrix W1 = gaussian(4, 16, random);
    const Matrix W2 = gaussian(16, 4, random);
    const auto layer = [&](const Matrix& x) {
        return feedForward(x, W1, Vector::Ones(16), W2, Vector::Zero(4));
    };
    Matrix x = gaussian(3, 4, random);
    const Matrix before = layer(x);
    x.row(2) *= -3;
    CHECK(layer(x).topRows(2) == before.topRows(2));
    CHECK(gap(layer(x).row(2), before.row(2)) > 0.1);
    CHECK(before.minCoeff() < 0);
}

TEST_CASE("Products agree with Eigen's in double", "[math]") {
    std::mt19937 random(6);
    const int rows = GENERATE(1, 7, 90);
    const Matrix wide = gaussian(rows, 500, random);
    const Matrix W = gaussian(400, 420, random);
    const auto x = wide.middleCols(3, 400);
    const Matrix expected = (x.cast<double>() * W.cast<double>()).cast<float>();
    CHECK(gap(linear(x, W), expected) < 2e-4);
    CHECK(gap(linear(x, W.rightCols(401)), expected.rightCols(401)) < 2e-4);
    CHECK(gap(dotProducts(x, Matrix(W.transpose())), expected) < 2e-4);
}
