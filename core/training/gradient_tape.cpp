// The formulas are derived in core/math, beside the plain versions that the tests hold these to.

#include "core/training/gradient_tape.h"

#include "core/math/attention.h"

#include <cassert>
#include <cmath>

namespace attnlab {
namespace {

using kernels::Operand;
using kernels::Result;

Operand operandOf(const Matrix& x) {
    return {x.data(), static_cast<int>(x.rows()), static_cast<int>(x.cols()), x.cols()};
}

Result resultOf(Matrix& x) {
    return {x.data(), static_cast<int>(x.rows()), static_cast<int>(x.cols()), x.cols()};
}

/// The gradient so far, with its zeros written out.
Matrix& gradientOf(Variable x) {
    if (x.gradient().size() == 0)
        x.gradient().setZero(x.value().rows(), x.value().cols());
    return x.gradient();
}

/// The part of a matrix that belongs to one head of one example.
template <class Float>
kernels::Strided<Float> headOf(kernels::Strided<Float> x, int first, const RowStarts& starts, int example,
                               int head, int width) {
    return x.block(starts[example], first + head * width, starts[example + 1] - starts[example], width);
}

/// Calls visit(example, head, its Q, K and V, where its weights start), and returns where they all end.
template <class Visit>
Eigen::Index forHeads(GradientTape::Columns Q, GradientTape::Columns K, GradientTape::Columns V,
                      const GradientTape::Heads& heads, const Visit& visit) {
    const int width = heads.width / heads.count;
    const auto scale = static_cast<float>(attentionScale(width));
    Eigen::Index offset = 0;
    for (int e = 0; e + 1 < std::ssize(heads.queries); ++e) {
        for (int h = 0; h < heads.count; ++h) {
            const kernels::HeadOperands head{
                headOf(operandOf(Q.of.value()), Q.first, heads.queries, e, h, width),
                headOf(operandOf(K.of.value()), K.first, heads.keys, e, h, width),
                headOf(operandOf(V.of.value()), V.first, heads.keys, e, h, width), scale, heads.causal};
            visit(e, h, head, offset);
            offset += head.room();
        }
    }
    return offset;
}

} // namespace

// A variable that is used twice moves the loss in both ways, so gradients add up.
void accumulate(Matrix& total, Matrix term) {
    if (total.size() == 0)
        total = std::move(term);
    else if (term.size() > 0)
        total += term;
}

Variable GradientTape::record(Matrix y, std::function<void(Matrix&)> backward) {
    entries_.push_back({std::move(y), {}, std::move(backward)});
    return {entries_.back().value, entries_.back().gradient};
}

// Whatever used a result was recorded after it, so its gradient is whole by the time that its turn comes.
void GradientTape::backward() {
    for (; !entries_.empty(); entries_.pop_back())
        if (Entry& last = entries_.back(); last.backward && last.gradient.size() > 0)
            last.backward(last.gradient);
}

void GradientTape::addProduct(Matrix& total, Operand A, Operand B) const {
    const Operand start = total.size() > 0 ? operandOf(total) : Operand{};
    total.resize(A.rows, B.columns);
    routines_.training.multiply(A, B, start, resultOf(total));
}

Variable GradientTape::constant(Matrix value) {
    return record(std::move(value), {});
}

Variable GradientTape::pickRows(Variable table, std::vector<int> rows, float scale) {
    Matrix y(std::ssize(rows), table.value().cols());
    for (int t = 0; t < y.rows(); ++t)
        y.row(t) = scale * table.value().row(rows[t]);

    return record(std::move(y), [table, scale, rows = std::move(rows)](Matrix& dy) {
        Matrix& dTable = gradientOf(table);
        for (int t = 0; t < dy.rows(); ++t)
            dTable.row(rows[t]) += scale * dy.row(t);
    });
}

// Both get the gradient whole. That is how a residual connection carries it down a deep stack.
Variable GradientTape::add(Variable a, Variable b) {
    return record(a.value() + b.value(), [a, b](Matrix& dy) {
        accumulate(a.gradient(), dy);
        accumulate(b.gradient(), std::move(dy));
    });
}

Variable GradientTape::linear(Variable x, Variable W, std::optional<Variable> b, Stored stored) {
    const bool turned = stored == Stored::OutputsFirst;
    const Operand weights = turned ? operandOf(W.value()).transposed() : operandOf(W.value());
    Matrix y(x.value().rows(), weights.columns);
    routines_.training.multiply(operandOf(x.value()), weights, {.first = b ? b->value().data() : nullptr},
                                resultOf(y));

    return record(std::move(y), [=, this](Matrix& dy) {
        addProduct(x.gradient(), operandOf(dy), weights.transposed()); // dx = dy·Wᵀ
        if (turned)
            addProduct(W.gradient(), operandOf(dy).transposed(), operandOf(x.value()));
        else
            addProduct(W.gradient(), operandOf(x.value()).transposed(), operandOf(dy)); // dW = xᵀ·dy
        if (b)
            routines_.training.addRows(operandOf(dy), gradientOf(*b).data());
    });
}

Variable GradientTape::layerNorm(Variable x, Variable gamma, Variable beta) {
    Matrix y(x.value().rows(), x.value().cols());
    Matrix moments(x.value().rows(), 2);
    routines_.training.layerNorm(operandOf(x.value()), gamma.value().data(), beta.value().data(), 1e-5F,
                                 resultOf(y), moments.data());

    return record(std::move(y), [=, this, moments = std::move(moments)](Matrix& dy) {
        routines_.training.layerNormBackward(operandOf(x.value()), gamma.value().data(), moments.data(),
                                             operandOf(dy), resultOf(gradientOf(x)), gradientOf(gamma).data(),
                                             gradientOf(beta).data());
    });
}

Variable GradientTape::activate(Variable x, Nonlinearity f) {
    assert(f == Nonlinearity::Relu || f == Nonlinearity::GeluTanh);
    Matrix y(x.value().rows(), x.value().cols());
    Matrix slopes(y.rows(), y.cols());
    const auto sloped = f == Nonlinearity::Relu ? routines_.training.relu : routines_.training.geluTanh;
    for (int t = 0; t < y.rows(); ++t)
        sloped(x.value().row(t).data(), y.row(t).data(), slopes.row(t).data(), y.cols());

    return record(std::move(y), [x, slopes = std::move(slopes)](Matrix& dy) {
        dy.array() *= slopes.array();
        accumulate(x.gradient(), std::move(dy));
    });
}

Variable GradientTape::attend(Columns Q, Columns K, Columns V, Heads heads) {
    const int width = heads.width / heads.count;
    Matrix y(Q.of.value().rows(), heads.width);
    Vector weights(forHeads(Q, K, V, heads, [](const auto&...) {}));
    forHeads(Q, K, V, heads, [&](int e, int h, const kernels::HeadOperands& head, Eigen::Index offset) {
        routines_.training.attend(head, &weights(offset), headOf(resultOf(y), 0, heads.queries, e, h, width));
    });

    return record(std::move(y), [=, this, heads = std::move(heads),
                                 weights = std::move(weights)](Matrix& dy) {
        Vector scratch;
        forHeads(Q, K, V, heads, [&](int e, int h, const kernels::HeadOperands& head, Eigen::Index offset) {
            const auto d = [&](Columns x, const RowStarts& starts) {
                return headOf(resultOf(gradientOf(x.of)), x.first, starts, e, h, width);
            };
            scratch.resize(head.room());
            routines_.training.attendBackward(
                head, weights.data() + offset, headOf(operandOf(dy), 0, heads.queries, e, h, width),
                scratch.data(), d(Q, heads.queries), d(K, heads.keys), d(V, heads.keys));
        });
    });
}

// The way back starts here, so the gradient is known at once: what was predicted minus what was right.
std::vector<double> GradientTape::crossEntropy(Variable logits, std::span<const int> targets, float weight) {
    std::vector<double> losses;
    Matrix d(logits.value().rows(), logits.value().cols());
    for (int t = 0; t < d.rows(); ++t) {
        const auto row = logits.value().row(t);
        auto p = d.row(t);
        routines_.softmax(row.data(), p.data(), row.size());
        // By way of the likeliest token, since the right one's probability may round to 0.
        losses.push_back(static_cast<double>(row.maxCoeff()) - row(targets[t]) - std::log(p.maxCoeff()));
        p(targets[t]) -= 1;
        p *= weight;
    }
    accumulate(logits.gradient(), std::move(d));
    return losses;
}

} // namespace attnlab
