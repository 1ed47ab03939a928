#pragma once

#include "core/math/matrix.h"

#include <span>
#include <string>

namespace attnlab {

/// A learned matrix, or a vector as one row.
struct Parameter {
    /// Its name and its shape are those in a checkpoint: GPT-2's for a decoder alone
    /// ("transformer.h.0.attn.c_attn.weight"), and the bundled Transformer's for pairs
    /// ("encoder.0.self_attention.query.weight").
    std::string name;
    Matrix value;
    bool isVector = false; ///< A bias or a norm's gain: it has one axis in a file, and doesn't decay.
};

inline double numbersIn(std::span<const Parameter> parameters) {
    double count = 0;
    for (const Parameter& parameter : parameters)
        count += static_cast<double>(parameter.value.size());
    return count;
}

} // namespace attnlab
