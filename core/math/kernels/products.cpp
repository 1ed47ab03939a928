#include "core/math/kernels.h"
#include "core/math/kernels/simd/block_product.h"
#include "core/math/kernels/threads.h"

#include <algorithm>
#include <atomic>

namespace attnlab::kernels {
namespace {

/// Deals out B's columns to threads as they come free, in strips that narrow so that all end together.
class Strips {
public:
    struct Strip {
        int first, width;
    };

    Strips(int columns, int threads) : columns_(columns), threads_(threads) {}

    /// Of no width once all are dealt.
    Strip take() {
        constexpr int narrowest = blockWidth / 3;
        Strip strip{next_, 0};
        do {
            const int left = columns_ - strip.first;
            const int share = (left / threads_ + narrowest - 1) / narrowest * narrowest;
            strip.width = std::min(left, std::clamp(share, narrowest, blockWidth));
        } while (!next_.compare_exchange_weak(strip.first, strip.first + strip.width));
        return strip;
    }

private:
    const int columns_, threads_;
    std::atomic<int> next_ = 0;
};

/// For few rows, whose product takes about as long as reading B, so that packing B can't pay.
void addStreamedProduct(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C, int threads) {
    constexpr int step = 24; // A multiple of every tile's width.
    // Memory delivers long runs fastest, but with several each, a slower thread holds nobody up.
    constexpr double numbersInLongRun = 1 << 20;
    const double share = static_cast<double>(B.rows) * B.columns / threads;
    const int panels = threads * (B.byColumns ? 1 + static_cast<int>(share / numbersInLongRun) : 1);
    const int width = step * (1 + (B.columns - 1) / (panels * step));
    inParallel(1 + (B.columns - 1) / width, [&](int panel) {
        const int first = panel * width;
        routines().addProduct(A, B.middleColumns(first, std::min(width, B.columns - first)),
                              cornerFrom(C, 0, first));
    });
}

void writePackedProduct(RowsOf<const float> A, const StoredMatrix& B, const Vector& bias, RowsOf<float> C,
                        int threads) {
    static constexpr float noBias[blockWidth] = {};
    const BlockProduct multiply = supportedBlockProducts().front();
    Strips strips(B.columns, threads);
    const auto blockOf = [&](Strips::Strip strip, int top) {
        return strip.width == 0 ? StoredMatrix()
                                : B.middleColumns(strip.first, strip.width)
                                      .middleRows(top, std::min(blockDepth, B.rows - top));
    };
    inParallel(threads, [&](int) {
        // Sums so far are kept apart: in C they would share cache lines with another thread's.
        Matrix partial(B.rows > blockDepth ? C.count : 0, blockWidth);
        for (Strips::Strip strip = strips.take(); strip.width > 0;) {
            const RowsOf<float> result = cornerFrom(C, 0, strip.first);
            RowsOf<const float> start{bias.size() > 0 ? bias.data() + strip.first : noBias, C.count, 0};
            for (int top = 0; top < B.rows; top += blockDepth) {
                const StoredMatrix block = blockOf(strip, top);
                const bool isLast = top + block.rows == B.rows;
                const RowsOf<float> part =
                    isLast ? result : RowsOf<float>{partial.data(), C.count, blockWidth};
                if (isLast)
                    strip = strips.take();
                multiply(cornerFrom(A, 0, top), block, start, part,
                         blockOf(strip, isLast ? 0 : top + blockDepth));
                start = {part.first, part.count, part.stride};
            }
        }
    });
}

} // namespace

Matrix product(const View& A, const StoredMatrix& B, const Vector& bias) {
    const auto rows = static_cast<int>(A.rows());
    Matrix C(rows, B.columns);
    if (C.size() == 0)
        return C;
    const RowsOf<const float> from{A.data(), rows, A.outerStride()};
    const RowsOf<float> to{C.data(), rows, C.cols()};
    // Reading a weight takes as long as a few multiply-adds.
    const int threads = threadsFor((rows + 5) * static_cast<double>(B.rows) * B.columns);
    if (rows > (B.byColumns ? 16 : 8) && B.rows > 0) {
        writePackedProduct(from, B, bias, to, threads);
        return C;
    }
    if (bias.size() > 0)
        C.rowwise() = bias;
    else
        C.setZero();
    if (B.rows > 0)
        addStreamedProduct(from, B, to, threads);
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
