// The backward steps of core/math against finite differences of their forward steps.

#include "core/math/attention.h"
#include "core/math/embedding.h"
#include "core/math/layers.h"
#include "core/math/loss.h"
#include "tests/core/training/training_support.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

template <class Numbers>
void checkSlopes(const Matrix& gradient, Numbers& x, const Matrix& dy,
                 const std::function<Matrix()>& forward) {
    CHECK(relativeGap(gradient, slopesOf(x, [&] { return lossWith(dy, forward()); })) < slopeTolerance);
}

} // namespace

TEST_CASE("backward: a linear layer", "[training]") {
    std::mt19937 random(1);
    Matrix x = gaussian(3, 5, random), W = gaussian(5, 4, random);
    Vector b = gaussian(1, 4, random);
    const Matrix dy = gaussian(3, 4, random);
    const auto forward = [&] { return linear(x, W, b); };
    checkSlopes(linearBackward(W, dy), x, dy, forward);
    checkSlopes(linearWeightGradients(x, dy).W, W, dy, forward);
    checkSlopes(linearWeightGradients(x, dy).b, b, dy, forward);
}

TEST_CASE("backward: every activation", "[training]") {
    using enum Nonlinearity;
    const Nonlinearity f = GENERATE(Identity, Relu, Gelu, GeluTanh, Silu, Sigmoid, Tanh);
    CAPTURE(f);
    std::mt19937 random(2);
    Matrix x = Vector::LinSpaced(24, -4, 4); // None is at ReLU's corner.
    const Matrix dy = gaussian(1, 24, random);
    checkSlopes(activateBackward(x, f, dy), x, dy, [&] { return activate(x, f); });
    CHECK(activateBackward(1e20F * x, f, dy).allFinite());
}

TEST_CASE("backward: layer norm and RMS norm", "[training]") {
    std::mt19937 random(3);
    Matrix x = gaussian(3, 7, random).array() + 1;
    Vector gamma = gaussian(1, 7, random), beta = gaussian(1, 7, random);
    const Matrix dy = gaussian(3, 7, random);
    constexpr float epsilon = 0.3F; // Large enough to matter.

    const auto centred = [&] { return layerNorm(x, gamma, beta, epsilon); };
    const NormGradients d = layerNormBackward(x, gamma, dy, epsilon);
    checkSlopes(d.x, x, dy, centred);
    checkSlopes(d.gamma, gamma, dy, centred);
    checkSlopes(d.beta, beta, dy, centred);

    const auto plain = [&] { return rmsNorm(x, gamma, epsilon); };
    checkSlopes(rmsNormBackward(x, gamma, dy, epsilon).x, x, dy, plain);
    checkSlopes(rmsNormBackward(x, gamma, dy, epsilon).gamma, gamma, dy, plain);
}

TEST_CASE("backward: attention and its steps", "[training]") {
    std::mt19937 random(4);
    Matrix Q = gaussian(4, 3, random), K = gaussian(5, 3, random), V = gaussian(5, 2, random);
    Matrix scores = gaussian(4, 5, random);
    const Matrix dSquare = gaussian(4, 5, random), dy = gaussian(4, 2, random);

    checkSlopes(dotProductsBackward(Q, K, dSquare).Q, Q, dSquare, [&] { return dotProducts(Q, K); });
    checkSlopes(dotProductsBackward(Q, K, dSquare).K, K, dSquare, [&] { return dotProducts(Q, K); });
    checkSlopes(softmaxBackward(softmax(scores), dSquare), scores, dSquare, [&] { return softmax(scores); });
    checkSlopes(blendBackward(scores, V, dy).weights, scores, dy, [&] { return blend(scores, V); });
    checkSlopes(blendBackward(scores, V, dy).V, V, dy, [&] { return blend(scores, V); });

    for (const bool causal : {false, true}) {
        const auto forward = [&] { return attention(Q, K, V, {.causal = causal}).output; };
        const Matrix weights = attention(Q, K, V, {.causal = causal}).weights;
        const AttentionGradients d =
            attentionBackward(Q, K, V, weights, static_cast<float>(attentionScale(3)), dy);
        checkSlopes(d.Q, Q, dy, forward);
        checkSlopes(d.K, K, dy, forward);
        checkSlopes(d.V, V, dy, forward);
    }
}

TEST_CASE("backward: looking up, and the loss", "[training]") {
    std::mt19937 random(5);
    const std::vector ids{2, 0, 2, 4};
    Matrix table = gaussian(5, 3, random), logits = gaussian(4, 5, random);
    const Matrix dy = gaussian(4, 3, random);
    checkSlopes(embedBackward(ids, 5, dy), table, dy, [&] { return embed(ids, table); });
    CHECK(relativeGap(crossEntropyBackward(logits, ids),
                      slopesOf(logits, [&] { return crossEntropy(logits, ids); })) < slopeTolerance);

    CHECK(crossEntropy(Matrix::Zero(4, 5), ids) == Approx(std::log(5)));
    CHECK(crossEntropy(Matrix{{1000, -1000}}, std::vector{1}) == Approx(2000));
    CHECK_THROWS_AS(crossEntropy(logits, std::vector{0, 1, 2, 5}), Error);
}
