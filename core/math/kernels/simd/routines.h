#pragma once

#include "core/math/kernels/simd/training_routines.h"
#include "core/math/kernels/stored_matrix.h"

#include <vector>

namespace attnlab::kernels {

/// Rows of floats.
template <class Float>
struct RowsOf {
    Float* first = nullptr;
    int count = 0;
    std::ptrdiff_t stride = 0;

    Float* operator[](int row) const { return first + row * stride; }
};

struct Summary {
    float sum;   ///< Finite only if every number is.
    float least; ///< These two are of 0 and the finite numbers.
    float most;
};

/// Writes f(x) to y, which may be x.
using RowFunction = void (*)(const float* x, float* y, std::size_t count);

/// The inner loops, compiled for one instruction set.
struct Routines {
    const char* name;
    /// C += A·B, reading B where it lies. That is quickest for few rows, where repacking B can't pay.
    void (*addProduct)(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C);
    /// Writes the lines as floats, one after another.
    void (*unpack)(const StoredMatrix& stored, float* out);
    /// Keeps in `largest` whichever is larger in magnitude. NaN gives way, and −∞ is never taken.
    void (*keepLarger)(float* largest, const float* x, std::size_t count);
    /// −Σ x ln x over the numbers above 0.
    float (*entropy)(const float* x, std::size_t count);
    float (*sum)(const float* x, std::size_t count);
    Summary (*summary)(const float* x, std::size_t count);
    RowFunction softmax, relu, gelu, geluTanh, silu, sigmoid, tanh;
    TrainingRoutines training;
};

/// Those that this processor can run, fastest first.
const std::vector<Routines>& supportedRoutines();

inline const Routines& routines() {
    return supportedRoutines().front();
}

} // namespace attnlab::kernels
