#include "core/math/kernels.h"
#include "core/math/kernels/simd/routines.h"
#include "core/math/kernels/threads.h"

#include <atomic>

namespace attnlab::kernels {
namespace {

void applyToRows(RowFunction f, const View& x, Matrix& y) {
    inBands(x.rows(), x.cols(), [&](Eigen::Index first, Eigen::Index count) {
        for (Eigen::Index row = first; row < first + count; ++row)
            f(x.row(row).data(), y.row(row).data(), x.cols());
    });
}

RowFunction routineFor(Nonlinearity f) {
    switch (f) {
    case Nonlinearity::Identity:
        break;
    case Nonlinearity::Relu:
        return routines().relu;
    case Nonlinearity::Gelu:
        return routines().gelu;
    case Nonlinearity::GeluTanh:
        return routines().geluTanh;
    case Nonlinearity::Silu:
        return routines().silu;
    case Nonlinearity::Sigmoid:
        return routines().sigmoid;
    case Nonlinearity::Tanh:
        return routines().tanh;
    }
    return [](const float* x, float* y, std::size_t count) { std::copy_n(x, count, y); };
}

} // namespace

void softmaxInPlace(Matrix& scores) {
    applyToRows(routines().softmax, scores, scores);
}

Matrix activate(const View& x, Nonlinearity f) {
    Matrix y(x.rows(), x.cols());
    applyToRows(routineFor(f), x, y);
    return y;
}

bool allFinite(const View& x) {
    std::atomic<bool> finite = true;
    inBands(x.rows(), x.cols(), [&](Eigen::Index first, Eigen::Index count) {
        // The sum is a quick test that nearly always settles it.
        const auto band = x.middleRows(first, count);
        for (const auto row : band.rowwise())
            if (!std::isfinite(routines().sum(row.data(), row.size())) && !row.allFinite())
                finite = false;
    });
    return finite;
}

} // namespace attnlab::kernels
