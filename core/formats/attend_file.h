#pragma once

#include "core/trace/trace.h"

#include <string>
#include <string_view>
#include <vector>

namespace attnlab {

/// Attention on your own matrices: what an `attend` file holds. A matrix that isn't given is empty.
/// Limits: 8192 rows, 8192 columns and 2²⁴ numbers a matrix, given or computed, and 2²⁴ weights in all.
struct AttendInput {
    PreciseMatrix Q, K, V;       ///< Either these,
    PreciseMatrix X, Wq, Wk, Wv; ///< or these, with Q = X·Wq and so on.
    PreciseMatrix Wo;
    PreciseMatrix bo; ///< One row.
    int heads = 1;    ///< The columns are split evenly.
    bool scaled = true;
    bool causal = false;
    std::vector<std::string> tokens; ///< One for each query or for each key, or none.

    bool projects() const { return X.size() > 0; }
    bool operator==(const AttendInput& other) const;
};

/// All but toJson throw an Error that names the matrix and the sizes that don't fit.
AttendInput parseAttendInput(std::string_view json);
std::string toJson(const AttendInput& input);

/// Each head's scores, weights and output, and the output of all, in double precision.
std::string attendResultJson(const AttendInput& input);

/// One layer of Kind::Encoder. Input is X, if given; AttentionOutput is the result, with or without Wo.
TracePtr traceOf(const AttendInput& input, const Intervention& intervention = {});

} // namespace attnlab
