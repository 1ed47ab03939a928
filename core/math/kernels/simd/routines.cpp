// Highway compiles the middle of this file once for each instruction set.

#include "core/math/kernels/simd/routines.h"

#include <algorithm>
#include <cmath>

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/kernels/simd/routines.cpp"
#define HWY_DISABLE_PCLMUL_AES
#define HWY_IS_DEBUG_BUILD 0 // Its assertions need its library; see supportedRoutines.
// x86 gets AVX2, SSE4 and a baseline; any other processor its baseline alone.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__SSSE3__)
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE4 | HWY_EMU128 | HWY_SCALAR))
#else
#define HWY_COMPILE_ONLY_STATIC
#endif
#endif
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace attnlab::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::Vec<hn::ScalableTag<float>>;
constexpr hn::ScalableTag<float> tag;
constexpr int lanes = hn::MaxLanes(tag);

HWY_INLINE Floats all(float number) {
    return hn::Set(tag, number);
}

template <NumberType type>
HWY_INLINE Floats load(const char* line, std::ptrdiff_t index) {
    const char* address = line + index * bytesOf(type);
    if constexpr (type == NumberType::F32) {
        Floats numbers;
        hwy::CopyBytes<sizeof numbers>(address, &numbers);
        return numbers;
    } else {
        using Short = std::conditional_t<type == NumberType::F16, hwy::float16_t, hwy::bfloat16_t>;
        Short numbers[lanes];
        hwy::CopyBytes<sizeof numbers>(address, numbers);
        const Floats wide = hn::PromoteTo(tag, hn::LoadU(hn::Rebind<Short, decltype(tag)>(), numbers));
        if constexpr (type == NumberType::BF16 || HWY_TARGET == HWY_AVX2)
            return wide;
        // Without the processor's help, Highway reads ∞ as 65536, and NaN as more.
        const Floats infinite = wide * all(INFINITY);
        return hn::IfThenElse(hn::Abs(wide) < all(65536), wide,
                              hn::IfThenElse(hn::Abs(wide) == all(65536), infinite, all(NAN)));
    }
}

/// A tile of C as dot products of A's rows and B's columns. Past an edge it repeats the last and drops it.
template <NumberType type, int height, int width>
HWY_INLINE void addDotTile(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C, int top, int left) {
    const float* rows[height];
    const char* columns[width];
    Floats sums[height][width];
    HWY_UNROLL(8) for (int j = 0; j < width; ++j) {
        columns[j] = B.line(std::min(left + j, B.columns - 1));
        HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
            rows[i] = A[std::min(top + i, A.count - 1)];
            sums[i][j] = hn::Zero(tag);
        }
    }
    // The processor can't foresee lines as short as these.
    const char* ahead = B.line(std::min(left + 2 * width, std::max(0, B.columns - width)));
    for (int k = 0; k + lanes <= B.rows; k += lanes) {
        if (top == 0) {
            constexpr int step = width * lanes * bytesOf(type);
            for (int offset = 0; offset < step; offset += 64)
                hwy::Prefetch(ahead + k / lanes * step + offset);
        }
        Floats b[width];
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) b[j] = load<type>(columns[j], k);
        HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
            const Floats a = hn::LoadU(tag, rows[i] + k);
            HWY_UNROLL(8) for (int j = 0; j < width; ++j) sums[i][j] = hn::MulAdd(a, b[j], sums[i][j]);
        }
    }
    HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) {
            if (top + i < A.count && left + j < B.columns)
                C[top + i][left + j] += hn::GetLane(hn::SumOfLanes(tag, sums[i][j]));
        }
    }
}

/// Adds `depth` of B's rows, weighted by A, to a tile of C that is `width` vectors wide.
template <NumberType type, int height, int width>
HWY_INLINE void addRowsTile(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C, int top, int left,
                            int firstRow, int depth) {
    Floats sums[height][width];
    HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) {
            sums[i][j] = hn::LoadU(tag, C[top + i] + left + j * lanes);
        }
    }
    for (int k = firstRow; k < firstRow + depth; ++k) {
        Floats b[width];
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) b[j] = load<type>(B.line(k), left + j * lanes);
        HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
            const Floats a = hn::Set(tag, A[top + i][k]);
            HWY_UNROLL(8) for (int j = 0; j < width; ++j) sums[i][j] = hn::MulAdd(a, b[j], sums[i][j]);
        }
    }
    HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) {
            hn::StoreU(sums[i][j], tag, C[top + i] + left + j * lanes);
        }
    }
}

template <NumberType type, int width>
HWY_INLINE void addRowsStrip(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C, int left,
                             int firstRow, int depth) {
    int top = 0;
    for (; top + 4 <= A.count; top += 4)
        addRowsTile<type, 4, width>(A, B, C, top, left, firstRow, depth);
    for (; top < A.count; ++top)
        addRowsTile<type, 1, width>(A, B, C, top, left, firstRow, depth);
}

/// The part of the product that whole vectors left over: B's rows and columns from these on.
void addRemainder(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C, int row, int column) {
    for (int k = row; k < B.rows; ++k)
        for (int j = column; j < B.columns; ++j)
            for (int i = 0; i < A.count; ++i)
                C[i][j] += A[i][k] * B.at(k, j);
}

template <NumberType type>
void addProductByColumns(RowsOf<const float> A, StoredMatrix B, RowsOf<float> C) {
    B.type = type; // Now a constant.
    if (A.count == 1)
        for (int left = 0; left < B.columns; left += 8)
            addDotTile<type, 1, 8>(A, B, C, 0, left);
    else
        for (int left = 0; left < B.columns; left += 3)
            for (int top = 0; top < A.count; top += 4)
                addDotTile<type, 4, 3>(A, B, C, top, left);
    addRemainder(A, B, C, B.rows / lanes * lanes, 0);
}

template <NumberType type>
void addProductByRows(RowsOf<const float> A, StoredMatrix B, RowsOf<float> C) {
    constexpr int rowsAtOnce = 8; // More would share a set of the cache, where a stride is a power of two.
    B.type = type;
    for (int firstRow = 0; firstRow < B.rows; firstRow += rowsAtOnce) {
        const int depth = std::min(rowsAtOnce, B.rows - firstRow);
        int left = 0;
        const int endOfNext = std::min(firstRow + 2 * rowsAtOnce, B.rows);
        for (; left + 3 * lanes <= B.columns; left += 3 * lanes) {
            for (int next = firstRow + depth; next < endOfNext; ++next) {
                hwy::Prefetch(B.line(next) + left * bytesOf(type));
                hwy::Prefetch(B.line(next) + (left + 2 * lanes) * bytesOf(type));
            }
            addRowsStrip<type, 3>(A, B, C, left, firstRow, depth);
        }
        for (; left + lanes <= B.columns; left += lanes)
            addRowsStrip<type, 1>(A, B, C, left, firstRow, depth);
    }
    addRemainder(A, B, C, 0, B.columns / lanes * lanes);
}

template <NumberType type>
void addProductOf(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C) {
    B.byColumns ? addProductByColumns<type>(A, B, C) : addProductByRows<type>(A, B, C);
}

void addProduct(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C) {
    (B.type == NumberType::F32   ? addProductOf<NumberType::F32>
     : B.type == NumberType::F16 ? addProductOf<NumberType::F16>
                                 : addProductOf<NumberType::BF16>)(A, B, C);
}

template <NumberType type>
void unpackLines(StoredMatrix lines, float* out) {
    for (int row = 0; row < lines.rows; ++row, out += lines.columns) {
        int column = 0;
        const char* line = lines.line(row);
        const char* later = lines.line(std::min(row + 2, lines.rows - 1));
        for (; column + lanes <= lines.columns; column += lanes) {
            hwy::Prefetch(later + column * bytesOf(type));
            hn::StoreU(load<type>(line, column), tag, out + column);
        }
        for (; column < lines.columns; ++column)
            out[column] = lines.at(row, column);
    }
}

void unpack(const StoredMatrix& stored, float* out) {
    (stored.type == NumberType::F32 ? unpackLines<NumberType::F32>
     : stored.type == NumberType::F16
         ? unpackLines<NumberType::F16>
         : unpackLines<NumberType::BF16>)(stored.byColumns ? stored.transposed() : stored, out);
}

void keepLarger(float* largest, const float* x, std::size_t count) {
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) {
        const Floats kept = hn::LoadU(tag, largest + i);
        const Floats next = hn::LoadU(tag, x + i);
        const auto wins = hn::AndNot(hn::Abs(next) <= hn::Abs(kept), next > all(-INFINITY));
        hn::StoreU(hn::IfThenElse(wins, next, kept), tag, largest + i);
    }
    for (; i < count; ++i)
        if (x[i] > -INFINITY && !(std::abs(x[i]) <= std::abs(largest[i])))
            largest[i] = x[i];
}

float entropy(const float* x, std::size_t count) {
    float last[lanes] = {};
    std::copy(x + count / lanes * lanes, x + count, last);
    Floats sum = all(0);
    for (std::size_t i = 0; i <= count; i += lanes) {
        const Floats next = hn::LoadU(tag, i + lanes <= count ? x + i : last);
        const auto counts = next > all(1e-30F);
        if (!hn::AllFalse(tag, counts))
            sum += hn::IfThenElseZero(counts, next * hn::Log(tag, hn::IfThenElse(counts, next, all(1))));
    }
    return -hn::GetLane(hn::SumOfLanes(tag, sum));
}

/// Cutting off at e⁻⁸⁰ keeps out denormal numbers, which are a hundred times slower to multiply.
HWY_INLINE Floats exponential(Floats x) {
    const auto negligible = x <= all(-80);
    return hn::IfThenZeroElse(negligible, hn::Exp(tag, hn::IfThenZeroElse(negligible, x)));
}

HWY_INLINE Floats sigmoid(Floats x) {
    const Floats small = exponential(hn::Neg(hn::Abs(x)));
    return hn::IfThenElse(x < all(0), small, all(1)) / (all(1) + small);
}

HWY_INLINE Floats tanh(Floats x) {
    const Floats small = exponential(all(-2) * hn::Abs(x));
    return hn::CopySignToAbs((all(1) - small) / (all(1) + small), x);
}

/// Abramowitz and Stegun, formula 7.1.26.
HWY_INLINE Floats erf(Floats x) {
    const Floats t = all(1) / hn::MulAdd(all(0.3275911F), hn::Abs(x), all(1));
    Floats series = all(1.061405429F);
    HWY_UNROLL(8) for (const float term : {-1.453152027F, 1.421413741F, -0.284496736F, 0.254829592F}) {
        series = hn::MulAdd(series, t, all(term));
    }
    return hn::CopySign(hn::NegMulAdd(series * t, exponential(hn::Neg(x * x)), all(1)), x);
}

HWY_INLINE Floats gelu(Floats x) {
    return all(0.5F) * x * (all(1) + erf(x * all(0.70710678F)));
}

HWY_INLINE Floats geluTanh(Floats x) {
    return x * sigmoid(x * hn::MulAdd(x * x, all(2 * 0.79788456F * 0.044715F), all(2 * 0.79788456F)));
}

HWY_INLINE Floats silu(Floats x) {
    return x * sigmoid(x);
}

HWY_INLINE Floats relu(Floats x) {
    return hn::Max(x, all(0));
}

/// NaN stays NaN, so that damage is noticed later.
template <Floats (*function)(Floats)>
HWY_INLINE void mapVector(const float* x, float* y) {
    const Floats before = hn::LoadU(tag, x);
    hn::StoreU(hn::IfThenElse(hn::IsNaN(before), before, function(before)), tag, y);
}

template <Floats (*function)(Floats)>
void mapEach(const float* x, float* y, std::size_t count) {
    for (; count >= lanes; x += lanes, y += lanes, count -= lanes)
        mapVector<function>(x, y);
    float last[lanes] = {};
    std::copy_n(x, count, last);
    mapVector<function>(last, last);
    std::copy_n(last, count, y);
}

void softmax(const float* x, float* y, std::size_t count) {
    const std::size_t whole = count / lanes * lanes;
    float last[lanes];
    std::fill(std::copy(x + whole, x + count, last), last + lanes, -INFINITY);

    Floats top = hn::LoadU(tag, last);
    for (std::size_t i = 0; i < whole; i += lanes)
        top = hn::Max(top, hn::LoadU(tag, x + i));
    top = hn::MaxOfLanes(tag, top);
    if (hn::GetLane(top) == -INFINITY)
        return static_cast<void>(std::fill_n(y, count, 0.0F));

    const Floats lastPowers = exponential(hn::LoadU(tag, last) - top);
    Floats sum = lastPowers;
    for (std::size_t i = 0; i < whole; i += lanes) {
        const Floats powers = exponential(hn::LoadU(tag, x + i) - top);
        hn::StoreU(powers, tag, y + i);
        sum += powers;
    }
    sum = hn::SumOfLanes(tag, sum);
    for (std::size_t i = 0; i < whole; i += lanes)
        hn::StoreU(hn::LoadU(tag, y + i) / sum, tag, y + i);
    hn::StoreU(lastPowers / sum, tag, last);
    std::copy_n(last, count - whole, y + whole);
}

constexpr Routines compiled{.name = HWY_STR(HWY_NAMESPACE),
                            .addProduct = addProduct,
                            .unpack = unpack,
                            .keepLarger = keepLarger,
                            .entropy = entropy,
                            .softmax = softmax,
                            .relu = mapEach<relu>,
                            .gelu = mapEach<gelu>,
                            .geluTanh = mapEach<geluTanh>,
                            .silu = mapEach<silu>,
                            .sigmoid = mapEach<sigmoid>,
                            .tanh = mapEach<tanh>};

} // namespace attnlab::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace attnlab::kernels {

// Highway's own dispatch is in its shared library, which takes milliseconds to load in every process.
const std::vector<Routines>& supportedRoutines() {
    static const std::vector<Routines> supported = [] {
        std::vector<Routines> found;
#ifndef HWY_COMPILE_ONLY_STATIC
        if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
            found.push_back(N_AVX2::compiled);
        if (__builtin_cpu_supports("sse4.2"))
            found.push_back(N_SSE4::compiled);
#endif
        found.push_back(HWY_STATIC_DISPATCH(compiled));
        return found;
    }();
    return supported;
}

} // namespace attnlab::kernels
#endif
