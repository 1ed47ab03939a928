#include "core/math/kernels.h"
#include "core/math/kernels/blas.h"
#include "core/math/kernels/threads.h"

namespace attnlab::kernels {
namespace {

/// Up to this many rows, a product is bound by reading B, which BLAS would first have to repack.
constexpr int mostStreamedRows = 32;
/// So that the bundled models, whose products are all smaller, never wait for BLAS to load.
constexpr double leastBlasWork = 5e6;
/// A multiple of every tile's width.
constexpr int panelStep = 24;

} // namespace

bool goesToBlas(int rows, double work) {
    return rows > mostStreamedRows && work > 0 && (work >= leastBlasWork || rows > 64) && hasBlas();
}

Matrix product(const View& A, const StoredMatrix& B, const Vector& bias) {
    const auto rows = static_cast<int>(A.rows());
    const double work = static_cast<double>(rows) * B.rows * B.columns;
    const bool byBlas = goesToBlas(rows, work);
    const int panels = threadsFor(work);
    const int width = panelStep * (1 + (B.columns - 1) / (panels * panelStep));

    Matrix C(rows, B.columns);
    if (C.size() == 0)
        return C;
    inParallel(1 + (B.columns - 1) / width, [&](int panel) {
        const int first = panel * width;
        const int count = std::min(width, B.columns - first);
        if (bias.size() > 0)
            C.middleCols(first, count).rowwise() = bias.segment(first, count);
        else
            C.middleCols(first, count).setZero();
        if (work > 0)
            (byBlas ? addProductByBlas : routines().addProduct)({A.data(), rows, A.outerStride()},
                                                                B.middleColumns(first, count),
                                                                {&C(0, first), rows, C.cols()});
    });
    return C;
}

Matrix product(const View& A, const WeightView& B, const Vector& bias) {
    const bool byRows = B.innerStride() == 1 && B.outerStride() >= B.cols();
    if (!byRows && !(B.outerStride() == 1 && B.innerStride() >= B.rows()))
        return product(A, Matrix(B), bias);
    return product(A,
                   StoredMatrix{reinterpret_cast<const char*>(B.data()), NumberType::F32,
                                static_cast<int>(B.rows()), static_cast<int>(B.cols()), !byRows,
                                byRows ? B.outerStride() : B.innerStride()},
                   bias);
}

Matrix productWithTranspose(const View& A, const View& B) {
    return product(A, StoredMatrix{reinterpret_cast<const char*>(B.data()), NumberType::F32,
                                   static_cast<int>(B.cols()), static_cast<int>(B.rows()), true,
                                   B.outerStride()});
}

PreciseMatrix product(const ViewOf<double>& A, const ViewOf<double>& B) {
    return A * B;
}

PreciseMatrix productWithTranspose(const ViewOf<double>& A, const ViewOf<double>& B) {
    return product(A, PreciseMatrix(B.transpose()));
}

} // namespace attnlab::kernels
