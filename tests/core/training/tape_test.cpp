// The tape's tuned operations, on every instruction set: against finite differences, and against core/math
// at sizes on both sides of each tile, band and panel.

#include "core/math/attention.h"
#include "core/math/loss.h"
#include "core/training/gradient_tape.h"
#include "tests/core/training/training_support.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

using Operation = std::function<Variable(GradientTape&, const std::vector<Variable>&)>;
using Stored = GradientTape::Stored;

struct Played {
    Matrix y;
    std::vector<Matrix> gradients;
};

/// Goes back only if there is a dy.
Played play(const kernels::Routines& routines, const Operation& operation, const std::vector<Matrix>& inputs,
            const Matrix& dy = {}) {
    Played played{.gradients = std::vector<Matrix>(inputs.size())};
    std::vector<Variable> variables;
    for (std::size_t i = 0; i < inputs.size(); ++i)
        variables.emplace_back(inputs[i], played.gradients[i]);
    GradientTape tape(routines);
    const Variable y = operation(tape, variables);
    played.y = y.value();
    y.gradient() = dy;
    tape.backward();
    return played;
}

void checkOperation(const char* name, const std::vector<std::pair<int, int>>& shapes,
                    const Operation& operation) {
    for (const kernels::Routines& routines : kernels::supportedRoutines()) {
        std::mt19937 random(6);
        std::vector<Matrix> inputs;
        for (const auto& [rows, columns] : shapes) {
            const Matrix x = gaussian(rows, columns, random);
            inputs.emplace_back(x + 0.01F * x.cwiseSign()); // Away from ReLU's corner.
        }
        const Matrix y = play(routines, operation, inputs).y;
        const Matrix dy = gaussian(static_cast<int>(y.rows()), static_cast<int>(y.cols()), random);
        const Played played = play(routines, operation, inputs, dy);
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            CAPTURE(name, routines.name, i);
            const auto loss = [&] { return lossWith(dy, play(routines, operation, inputs).y); };
            CHECK(relativeGap(played.gradients[i], slopesOf(inputs[i], loss)) < slopeTolerance);
        }
    }
}

constexpr double closeEnough = 1e-5;

} // namespace

TEST_CASE("tape: each operation agrees with finite differences", "[training]") {
    checkOperation("pick", {{4, 3}}, [](auto& tape, auto& v) { return tape.pickRows(v[0], {1, 3, 1}, 2); });
    checkOperation("used twice", {{2, 3}, {2, 3}},
                   [](auto& tape, auto& v) { return tape.add(tape.add(v[0], v[1]), v[0]); });
    checkOperation("linear", {{3, 5}, {5, 9}, {1, 9}},
                   [](auto& tape, auto& v) { return tape.linear(v[0], v[1], v[2], Stored::InputsFirst); });
    checkOperation("one matrix both ways", {{3, 5}, {9, 5}}, [](auto& tape, auto& v) {
        return tape.linear(tape.linear(v[0], v[1], {}, Stored::OutputsFirst), v[1], {}, Stored::InputsFirst);
    });
    checkOperation("norm with a residual", {{3, 11}, {1, 11}, {1, 11}},
                   [](auto& tape, auto& v) { return tape.add(v[0], tape.layerNorm(v[0], v[1], v[2])); });
    for (const Nonlinearity f : {Nonlinearity::Relu, Nonlinearity::GeluTanh})
        checkOperation("activate", {{2, 11}}, [f](auto& tape, auto& v) { return tape.activate(v[0], f); });
    checkOperation("masked attention", {{7, 12}}, [](auto& tape, auto& v) {
        return tape.attend({v[0], 0}, {v[0], 4}, {v[0], 8}, {2, 4, {0, 3, 7}, {0, 3, 7}, true});
    });
    checkOperation("cross-attention", {{5, 6}, {7, 6}, {7, 6}}, [](auto& tape, auto& v) {
        return tape.attend({v[0]}, {v[1]}, {v[2]}, {2, 6, {0, 1, 5}, {0, 5, 7}, false});
    });
}

TEST_CASE("tape: the layers agree with core/math at every size", "[training]") {
    const auto [rows, in, out] = GENERATE(table<int, int, int>(
        {{1, 3, 1}, {5, 8, 8}, {7, 32, 13}, {33, 12, 96}, {100, 72, 25}, {270, 16, 41}, {6, 300, 32}}));
    std::mt19937 random(7);
    const Matrix x = 3 * gaussian(rows, in, random), W = gaussian(in, out, random),
                 b = gaussian(1, out, random);
    const Matrix gamma = gaussian(1, in, random), beta = gaussian(1, in, random);
    const Matrix dy = gaussian(rows, out, random), dSame = gaussian(rows, in, random);
    for (const kernels::Routines& routines : kernels::supportedRoutines()) {
        CAPTURE(rows, in, out, routines.name);
        for (const Stored stored : {Stored::InputsFirst, Stored::OutputsFirst}) {
            const auto laid = [&](const Matrix& m) {
                return stored == Stored::InputsFirst ? m : Matrix(m.transpose());
            };
            const Played layer = play(
                routines, [&](auto& tape, auto& v) { return tape.linear(v[0], v[1], v[2], stored); },
                {x, laid(W), b}, dy);
            CHECK(relativeGap(layer.y, linear(x, W, b)) < closeEnough);
            CHECK(relativeGap(layer.gradients[0], linearBackward(W, dy)) < closeEnough);
            CHECK(relativeGap(layer.gradients[1], laid(linearWeightGradients(x, dy).W)) < closeEnough);
            CHECK(relativeGap(layer.gradients[2], linearWeightGradients(x, dy).b) < closeEnough);
        }

        const Played norm = play(
            routines, [](auto& tape, auto& v) { return tape.layerNorm(v[0], v[1], v[2]); }, {x, gamma, beta},
            dSame);
        const NormGradients d = layerNormBackward(x, gamma, dSame);
        CHECK(relativeGap(norm.y, layerNorm(x, gamma, beta)) < closeEnough);
        CHECK(relativeGap(norm.gradients[0], d.x) < closeEnough);
        CHECK(relativeGap(norm.gradients[1], d.gamma) < closeEnough);
        CHECK(relativeGap(norm.gradients[2], d.beta) < closeEnough);

        for (const Nonlinearity f : {Nonlinearity::Relu, Nonlinearity::GeluTanh}) {
            const Played bent = play(
                routines, [f](auto& tape, auto& v) { return tape.activate(v[0], f); }, {x}, dSame);
            CHECK(relativeGap(bent.y, activate(x, f)) < closeEnough);
            CHECK(relativeGap(bent.gradients[0], activateBackward(x, f, dSame)) < closeEnough);
        }
    }
}

TEST_CASE("tape: attention agrees with core/math at every size", "[training]") {
    const auto [queries, keys, width, causal] = GENERATE(table<int, int, int, bool>({{2, 2, 1, true},
                                                                                     {17, 17, 16, true},
                                                                                     {24, 24, 32, true},
                                                                                     {25, 25, 5, true},
                                                                                     {65, 65, 8, true},
                                                                                     {41, 9, 12, false},
                                                                                     {3, 270, 4, false},
                                                                                     {9, 9, 260, true}}));
    std::mt19937 random(8);
    const Matrix Q = 2 * gaussian(queries, width, random), K = gaussian(keys, width, random);
    const Matrix V = gaussian(keys, width, random), dy = gaussian(queries, width, random);
    const Attended<float> plain = attention(Q, K, V, {.causal = causal});
    const AttentionGradients d =
        attentionBackward(Q, K, V, plain.weights, static_cast<float>(attentionScale(width)), dy);
    const GradientTape::Heads heads{1, width, {0, queries}, {0, keys}, causal};
    for (const kernels::Routines& routines : kernels::supportedRoutines()) {
        CAPTURE(queries, keys, width, routines.name);
        const Played tuned = play(
            routines, [&](auto& tape, auto& v) { return tape.attend({v[0]}, {v[1]}, {v[2]}, heads); },
            {Q, K, V}, dy);
        CHECK(relativeGap(tuned.y, plain.output) < closeEnough);
        CHECK(relativeGap(tuned.gradients[0], d.Q) < closeEnough);
        CHECK(relativeGap(tuned.gradients[1], d.K) < closeEnough);
        CHECK(relativeGap(tuned.gradients[2], d.V) < closeEnough);
    }
}

TEST_CASE("tape: the loss agrees with core/math, even where a probability rounds to 0", "[training]") {
    std::mt19937 random(9);
    const Matrix logits = GENERATE(1.0F, 200.0F) * gaussian(2, 13, random);
    const std::vector targets{12, 4};
    Matrix gradient;
    const std::vector<double> losses = GradientTape().crossEntropy({logits, gradient}, targets, 0.5F);
    CHECK((losses[0] + losses[1]) / 2 == Approx(crossEntropy(logits, targets)).epsilon(1e-6));
    CHECK(relativeGap(gradient, crossEntropyBackward(logits, targets)) < closeEnough);
}
