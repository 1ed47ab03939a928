#pragma once

// Steps that a Pass and a resumed run share.

#include "core/trace/tape.h"

namespace attnlab {

/// Rows wider than the norm, as a layer's heads are, are normalised part by part.
Matrix normalise(const Matrix& x, const Norm& norm);

/// Every head's output, side by side, for the queries from the tape's row `firstRow` on. `layer` is head 0.
Matrix attendByRule(const Tape& tape, Head layer, const Matrix& Q, const Matrix& K, const Matrix& V,
                    int firstRow = 0);

/// What recipe::Pooled makes of the last layer's rows.
Matrix pooledForClasses(const Matrix& rows, bool withMean);

} // namespace attnlab
