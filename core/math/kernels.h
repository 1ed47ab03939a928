#pragma once

// The tuned code behind core/math.

#include "core/math/matrix.h"

namespace attnlab::kernels {

/// A·B and A·Bᵀ. Large products go to OpenBLAS where it is installed, which is loaded at the first one.
Matrix product(const View& A, const WeightView& B);
Matrix productWithTranspose(const View& A, const View& B);
PreciseMatrix product(const ViewOf<double>& A, const ViewOf<double>& B);
PreciseMatrix productWithTranspose(const ViewOf<double>& A, const ViewOf<double>& B);

/// x ← eˣ for x ≤ 0, with exactly 0 for −∞, which Eigen's vector code doesn't give.
void exponentiate(Eigen::Ref<Vector> x);
void exponentiate(Eigen::Ref<Eigen::RowVectorXd> x);

/// The error function of each entry, to 4e-7.
Matrix erf(const View& x);

} // namespace attnlab::kernels
