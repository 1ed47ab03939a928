#pragma once

// Backpropagation. Each operation computes its result, and leaves its backward step on the tape. Playing the
// tape backwards then carries the loss's gradient to everything that went into it.

#include "core/math/kernels/simd/routines.h"
#include "core/math/layers.h"

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace attnlab {

/// A handle on a matrix, and on the gradient that is being added up for it.
class Variable {
public:
    Variable(const Matrix& value, Matrix& gradient) : value_(&value), gradient_(&gradient) {}

    const Matrix& value() const { return *value_; }
    /// Empty while it is still all 0.
    Matrix& gradient() const { return *gradient_; }

private:
    const Matrix* value_;
    Matrix* gradient_;
};

/// A batch's examples lie one below the other. Example i has the rows from starts[i] up to starts[i + 1].
using RowStarts = std::vector<int>;

class GradientTape {
public:
    /// GPT-2 stores W as inputs × outputs, and PyTorch's other layers as outputs × inputs.
    enum class Stored { InputsFirst, OutputsFirst };

    /// The columns from `first` on: Q, K and V may be parts of one matrix.
    struct Columns {
        Variable of;
        int first = 0;
    };
    struct Heads {
        int count = 1;
        int width = 0; ///< Of them all together.
        RowStarts queries;
        RowStarts keys;
        bool causal = false;
    };

    explicit GradientTape(const kernels::Routines& routines = kernels::routines()) : routines_(routines) {}
    GradientTape(const GradientTape&) = delete;
    GradientTape& operator=(const GradientTape&) = delete;

    Variable constant(Matrix value);
    /// Looks up embeddings, or picks the rows that have something to predict.
    Variable pickRows(Variable table, std::vector<int> rows, float scale = 1);
    Variable add(Variable a, Variable b);
    Variable linear(Variable x, Variable W, std::optional<Variable> b, Stored stored);
    Variable layerNorm(Variable x, Variable gamma, Variable beta);
    /// For Relu and GeluTanh.
    Variable activate(Variable x, Nonlinearity f);
    /// Each example's queries attend to its own keys. Returns the heads side by side.
    Variable attend(Columns Q, Columns K, Columns V, Heads heads);
    /// Each row's loss. What backward() finds the gradient of is their sum, times `weight`.
    std::vector<double> crossEntropy(Variable logits, std::span<const int> targets, float weight);

    /// Uses the tape up: only the gradients of variables from outside it remain.
    void backward();

private:
    struct Entry {
        Matrix value;
        Matrix gradient;
        std::function<void(Matrix& dy)> backward;
    };

    Variable record(Matrix y, std::function<void(Matrix& dy)> backward);
    /// total += A·B
    void addProduct(Matrix& total, kernels::Operand A, kernels::Operand B) const;

    const kernels::Routines& routines_;
    std::deque<Entry> entries_;
};

/// total += term, where an empty matrix is 0.
void accumulate(Matrix& total, Matrix term);

} // namespace attnlab
