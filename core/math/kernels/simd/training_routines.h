#pragma once

// The inner loops of training. Each runs on the calling thread alone, so its sums keep their order.

#include <cstddef>

namespace attnlab::kernels {

/// A matrix that lies in memory in any way, so that its transpose or a part of it costs nothing.
template <class Float>
struct Strided {
    Float* first = nullptr;
    int rows = 0;
    int columns = 0;
    std::ptrdiff_t rowStep = 0;
    std::ptrdiff_t columnStep = 1;

    Float* at(int row, int column = 0) const { return first + row * rowStep + column * columnStep; }
    Strided transposed() const { return {first, columns, rows, columnStep, rowStep}; }
    Strided block(int top, int left, int height, int width) const {
        return {at(top, left), height, width, rowStep, columnStep};
    }
    Strided middleRows(int top, int height) const { return block(top, 0, height, columns); }
};
/// Only products take one that is transposed.
using Operand = Strided<const float>;
using Result = Strided<float>;

/// One head of one example.
struct HeadOperands {
    Operand Q, K, V;
    float scale = 1;
    bool causal = false;

    /// The floats that its weights need, in the layout that the routines keep to themselves.
    std::ptrdiff_t room() const { return static_cast<std::ptrdiff_t>(K.rows) * ((Q.rows + 15) / 16 * 16); }
};

struct AdamFactors {
    float clipping, beta1, beta2;
    float meanCorrection, squareCorrection; ///< 1 / (1 − βᵗ)
    float epsilon, learningRate, decay;
};

struct TrainingRoutines {
    /// C = A·B + start, where `start` is null, one row with a rowStep of 0, or C itself.
    void (*multiply)(Operand A, Operand B, Operand start, Result C);
    /// total += the sum of the rows.
    void (*addRows)(Operand x, float* total);
    /// Also keeps each row's mean and 1 / deviation, in `moments`.
    void (*layerNorm)(Operand x, const float* gamma, const float* beta, float epsilon, Result y,
                      float* moments);
    /// Adds to the three gradients.
    void (*layerNormBackward)(Operand x, const float* gamma, const float* moments, Operand dy, Result dx,
                              float* dGamma, float* dBeta);
    /// y = f(x), and slope = f′(x).
    using Sloped = void (*)(const float* x, float* y, float* slope, std::size_t count);
    Sloped relu, geluTanh;
    void (*attend)(const HeadOperands& head, float* weights, Result output);
    /// Adds to the three gradients. `scratch` has as much room as the weights.
    void (*attendBackward)(const HeadOperands& head, const float* weights, Operand dOutput, float* scratch,
                           Result dQ, Result dK, Result dV);
    void (*adamW)(const AdamFactors& factors, const float* before, const float* gradient, float* mean,
                  float* meanSquare, float* after, std::size_t count);
};

} // namespace attnlab::kernels
