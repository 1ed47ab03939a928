#pragma once

#include "core/error.h"
#include "core/math/layers.h"
#include "core/trace/trace.h"

#include <string>
#include <vector>

namespace attnlab {

/// How a cell was computed, with the symbols of its operands. Those in brackets may be absent.
/// A dot product such as x·w takes two strips of one length; xᵢ is the entry at the strip's focus.
/// Where a Patch scales the row, there is also an operand λ, which multiplies the whole formula.
enum class Operation {
    Given,          ///< No operands: a hand-made or imported number.
    WhatIf,         ///< v: set by an Intervention (forced, muted, switched off or patched).
    Masked,         ///< No operands: −∞, or 0 under a wrong mask.
    Lookup,         ///< Eᵢ: an entry of a learned table.
    Copy,           ///< x
    Sine,           ///< sin(t / base^(2i/d)): t, i, d, base.
    Cosine,         ///< The same with cos.
    Sum,            ///< [s] x [+ y] [+ z]
    Dot,            ///< f([γ] ([s] x·w [+ b])); or q·k, or a·v, with those symbols for x and w.
    Softmax,        ///< exp(xᵢ/[T]) / Σ exp(x/[T])
    LayerNorm,      ///< γ (xᵢ − mean) / √(variance + ε) + β
    RmsNorm,        ///< γ xᵢ / √(mean(x²) + ε)
    RmsNormFromOne, ///< The same with 1 + γ.
    Activation,     ///< f(x) [× u]
    Rotation,       ///< x cos(ωt) + sign · y sin(ωt): x, y, ω, t, sign.
    GruGate,        ///< f(x·w + b + [r] (h·u + c))
    GruState,       ///< (1 − z) n + z h
};

struct Operand {
    enum class Origin { Trace, Parameter, Constant };

    std::string symbol; ///< As in the formula.
    Origin origin = Origin::Constant;
    std::vector<float> values; ///< One number, or a strip.
    int focus = -1;            ///< The one entry of a strip that the formula singles out, if any.
    std::vector<Cell> cells;   ///< From the trace: where each value is, to explain it in turn.
    std::string parameter;     ///< For a parameter: its name in the weights file,
    int row = -1;              ///< and its place in W as in x·W, or in a table; −1 along a strip.
    int column = -1;
};

/// A line of working, such as "x·w", "0.12 × 0.5 + … + (−0.3) × 0.81" and 1.07.
struct WorkingLine {
    std::string name;
    std::string arithmetic; ///< May be empty.
    double value = 0;
};

struct Explanation {
    Cell cell;
    float result = 0; ///< The cell's value in the trace.
    Operation operation = Operation::Given;
    Nonlinearity function = Nonlinearity::Identity; ///< The f above.
    std::vector<Operand> operands;

    Message summary{""};              ///< One sentence on what this step does.
    std::string formula;              ///< One line of plain text in the operands' symbols; may be empty.
    std::vector<WorkingLine> working; ///< The formula with its numbers. The last line gives the result.

    /// Null if there is none.
    const Operand* operand(std::string_view symbol) const;
};

/// Throws an Error if the trace has no such cell.
Explanation explain(const Trace& trace, Cell cell);

} // namespace attnlab
