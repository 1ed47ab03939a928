#include "core/math/kernels.h"

#include <unsupported/Eigen/SpecialFunctions>

#include <algorithm>
#include <cmath>

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace attnlab::kernels {
namespace {

/// The part of CBLAS that is used. Linking it would load 30 MB and start threads in every process.
struct Blas {
    enum : int { rowMajor = 101, asIs = 111, transposed = 112 };
    void (*gemm)(int, int, int, int, int, int, float, const float*, int, const float*, int, float, float*,
                 int) = nullptr;
    void (*gemv)(int, int, int, int, float, const float*, int, const float*, int, float, float*,
                 int) = nullptr;
};

void* blasFunction(const char* name) {
#ifdef _WIN32
    for (const char* file : {"libopenblas.dll", "openblas.dll"})
        if (const HMODULE library = LoadLibraryA(file))
            return reinterpret_cast<void*>(GetProcAddress(library, name));
#else
    for (const char* file : {"libopenblas.so.0", "libopenblas.0.dylib",
                             "/System/Library/Frameworks/Accelerate.framework/Accelerate"})
        if (void* library = dlopen(file, RTLD_LAZY | RTLD_LOCAL))
            return dlsym(library, name);
#endif
    return nullptr;
}

/// Null for products of the bundled models' size, which Eigen finishes before the library could load.
const Blas* blasFor(Eigen::Index rows, Eigen::Index inner, Eigen::Index columns) {
    const bool large = rows * inner * columns >= 1 << 17 && (rows > 80 || std::min(inner, columns) > 256);
    if (!large)
        return nullptr;
    static const Blas blas{reinterpret_cast<decltype(Blas::gemm)>(blasFunction("cblas_sgemm")),
                           reinterpret_cast<decltype(Blas::gemv)>(blasFunction("cblas_sgemv"))};
    return blas.gemm != nullptr && blas.gemv != nullptr ? &blas : nullptr;
}

Matrix multiply(const View& A, const View& B, bool transposeB) {
    const auto m = static_cast<int>(A.rows());
    const auto k = static_cast<int>(A.cols());
    const auto n = static_cast<int>(transposeB ? B.rows() : B.cols());
    const auto strideA = static_cast<int>(A.outerStride());
    const auto strideB = static_cast<int>(B.outerStride());
    Matrix C(m, n);
    const Blas* blas = blasFor(m, k, n);
    if (blas != nullptr && m == 1)
        blas->gemv(Blas::rowMajor, transposeB ? Blas::asIs : Blas::transposed, static_cast<int>(B.rows()),
                   static_cast<int>(B.cols()), 1, B.data(), strideB, A.data(), 1, 0, C.setZero().data(), 1);
    else if (blas != nullptr)
        blas->gemm(Blas::rowMajor, Blas::asIs, transposeB ? Blas::transposed : Blas::asIs, m, n, k, 1,
                   A.data(), strideA, B.data(), strideB, 0, C.data(), n);
    else if (transposeB)
        C.noalias() = A * B.transpose();
    else
        C.noalias() = A * B;
    return C;
}

} // namespace

Matrix product(const View& A, const WeightView& B) {
    using Rows = Eigen::Map<const Matrix, Eigen::Unaligned, Eigen::OuterStride<>>;
    if (B.innerStride() == 1 && B.outerStride() >= B.cols())
        return multiply(A, Rows(B.data(), B.rows(), B.cols(), Eigen::OuterStride<>(B.outerStride())), false);
    if (B.outerStride() == 1 && B.innerStride() >= B.rows())
        return multiply(A, Rows(B.data(), B.cols(), B.rows(), Eigen::OuterStride<>(B.innerStride())), true);
    return multiply(A, Matrix(B), false);
}

Matrix productWithTranspose(const View& A, const View& B) {
    return multiply(A, B, true);
}

PreciseMatrix product(const ViewOf<double>& A, const ViewOf<double>& B) {
    return A * B;
}

PreciseMatrix productWithTranspose(const ViewOf<double>& A, const ViewOf<double>& B) {
    return product(A, PreciseMatrix(B.transpose()));
}

void exponentiate(Eigen::Ref<Vector> x) {
    // Clamping also keeps out denormal numbers, which are a hundred times slower to multiply.
    constexpr float lowest = -80;
    constexpr float negligible = 2e-35F; // Just above e to the lowest.
    x = x.array().max(lowest).exp();
    for (float& value : x)
        value = value < negligible ? 0 : value;
}

void exponentiate(Eigen::Ref<Eigen::RowVectorXd> x) {
    for (double& value : x)
        value = std::exp(value);
}

Matrix erf(const View& x) {
    return x.array().erf();
}

} // namespace attnlab::kernels
