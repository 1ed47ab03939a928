#pragma once

// Each matrix of a run is stored with a note of how it was made. explain() reads only these notes, so it
// knows no architecture and can't drift from the forward passes.

#include "core/math/interpolation.h"
#include "core/math/layers.h"
#include "core/math/positions.h"
#include "core/math/tensor.h"
#include "core/trace/address.h"

#include <optional>
#include <variant>
#include <vector>

namespace attnlab {

/// Some columns of a matrix: `length` from `first`, and as many again after every `stride`.
struct ColumnRuns {
    int first = 0;
    int length = 0;
    int stride = 0;
};

struct Linear {
    Tensor weight;                  ///< inputs × outputs.
    Tensor bias;                    ///< May be absent.
    std::optional<ColumnRuns> runs; ///< The layer's own outputs, if it is interleaved with others.
    Tensor gain;                    ///< Multiplies each output, as DINOv2's layer scale does. Mostly absent.

    /// The column of `weight` and `bias` that makes an output.
    int columnOf(int output) const {
        return runs ? runs->first + output / runs->length * runs->stride + output % runs->length : output;
    }
};

struct Norm {
    Tensor gain;
    Tensor shift; ///< Absent in an RMS norm.
    float epsilon = 1e-5F;
    bool gainFromOne = false; ///< An RMS norm that multiplies by 1 + gain.
};

/// The two projections that gruCell takes.
struct Gru {
    Linear input;
    Linear state;
};

namespace recipe {

struct Given {};

struct Lookup {
    Tensor table;
    std::vector<int> rows;
};

struct Sinusoids {
    SinusoidLayout layout = SinusoidLayout::Interleaved; ///< Or SinesThenCosines.
};

struct Sum {
    std::vector<Site> terms;
    float scale = 1; ///< Of the first term.
};

/// Matrices side by side, or a copy of one.
struct Join {
    std::vector<Site> parts;
};

struct LastRow {
    Site input;
};

struct Projection {
    Site input;
    Linear layer;
    Nonlinearity function = Nonlinearity::Identity;
    float scale = 1; ///< Of the input.
};

struct Normalised {
    Site input;
    Norm norm;
};

struct Activated {
    Site input;
    Nonlinearity function;
    std::optional<Site> factor;
};

struct Rotated {
    Site input;
    std::vector<double> speeds; ///< Columns of a head past twice as many are left as they are.
};

/// A GRU's gates and states.
struct Recurrence {
    Site input;
    Gru gru;
    std::optional<Site> handover; ///< The first state; zeros if absent.
};

/// Weights × V.
struct Blend {};

/// Row 0 is the class token, and the rest are projected.
struct EmbeddedPatches {
    Projection projection;
    Tensor classToken;
};

/// Row 0 is the table's, and the rest are a grid that is stretched to another.
struct Interpolated {
    Tensor table;
    GridShape from;
    GridShape to;
};

/// The first row, and in any further columns the mean of the other rows.
struct Pooled {
    Site input;
};

struct Softmax {
    Site input;
};

} // namespace recipe

using Recipe = std::variant<recipe::Given, recipe::Lookup, recipe::Sinusoids, recipe::Sum, recipe::Join,
                            recipe::LastRow, recipe::Projection, recipe::Normalised, recipe::Activated,
                            recipe::Rotated, recipe::Recurrence, recipe::Blend, recipe::EmbeddedPatches,
                            recipe::Interpolated, recipe::Pooled, recipe::Softmax>;

} // namespace attnlab
