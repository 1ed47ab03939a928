#pragma once

#include "core/math/kernels/simd/routines.h"

namespace attnlab::kernels {

/// Loads OpenBLAS at the first call. Linking it would load 30 MB and start threads in every process.
bool hasBlas();

/// C += A·B on the calling thread alone. Needs hasBlas().
void addProductByBlas(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C);

} // namespace attnlab::kernels
