#pragma once

// The tuned code behind core/math.

#include "core/math/kernels/stored_matrix.h"
#include "core/math/layers.h"

namespace attnlab::kernels {

/// A·B + bias, and A·Bᵀ. The number of threads changes no bit of the result.
Matrix product(const View& A, const StoredMatrix& B, const Vector& bias = {});
Matrix product(const View& A, const WeightView& B, const Vector& bias = {});
Matrix productWithTranspose(const View& A, const View& B);
PreciseMatrix product(const ViewOf<double>& A, const ViewOf<double>& B);
PreciseMatrix productWithTranspose(const ViewOf<double>& A, const ViewOf<double>& B);

/// The same as core/math's softmax, to 4e-7, and exactly 0 for a weight too small to matter.
void softmaxInPlace(Matrix& scores);

Matrix activate(const View& x, Nonlinearity f);

bool allFinite(const View& x);

} // namespace attnlab::kernels
