// Highway compiles the middle of this file once for each instruction set.

#include "core/math/kernels/simd/routines.h"
#include "core/math/kernels/simd/block_product.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <type_traits>

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/kernels/simd/routines.cpp"
#define HWY_DISABLE_PCLMUL_AES
#define HWY_IS_DEBUG_BUILD 0 // Its assertions need its library; see ofSupportedTargets.
// x86 gets AVX-512, AVX2, SSE4 and a baseline; any other processor its baseline alone.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__SSSE3__)
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_EMU128 | HWY_SCALAR))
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

#include "core/math/kernels/simd/products-inl.h"
#include "core/math/kernels/simd/row_functions-inl.h"
#include "core/math/kernels/simd/training_rows-inl.h"

#include "core/math/kernels/simd/block_product-inl.h"
#include "core/math/kernels/simd/training_products-inl.h"

constexpr Routines compiled{.name = HWY_STR(HWY_NAMESPACE),
                            .addProduct = addProduct,
                            .unpack = unpack,
                            .keepLarger = keepLarger,
                            .entropy = entropy,
                            .sum = sumOfRow,
                            .summary = summary,
                            .softmax = softmax,
                            .relu = mapEach<relu>,
                            .gelu = mapEach<gelu>,
                            .geluTanh = mapEach<geluTanh>,
                            .silu = mapEach<silu>,
                            .sigmoid = mapEach<sigmoid>,
                            .tanh = mapEach<tanh>,
                            .training = {.multiply = multiply,
                                         .addRows = addRows,
                                         .layerNorm = layerNorm,
                                         .layerNormBackward = layerNormBackward,
                                         .relu = slopedRelu,
                                         .geluTanh = slopedGeluTanh,
                                         .attend = attend,
                                         .attendBackward = attendBackward,
                                         .adamW = adamW}};

} // namespace attnlab::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace attnlab::kernels {

namespace {

// Highway's own dispatch is in its shared library, which takes milliseconds to load in every process.
template <class Code>
std::vector<Code> ofSupportedTargets([[maybe_unused]] Code avx512, [[maybe_unused]] Code avx2,
                                     [[maybe_unused]] Code sse4, Code baseline) {
    std::vector<Code> found;
#ifndef HWY_COMPILE_ONLY_STATIC
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw"))
        found.push_back(avx512);
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
        found.push_back(avx2);
    if (__builtin_cpu_supports("sse4.2"))
        found.push_back(sse4);
#endif
    found.push_back(baseline);
    return found;
}

} // namespace

#ifdef HWY_COMPILE_ONLY_STATIC
#define ATTNLAB_EACH_TARGET(name) {}, {}, {}, HWY_STATIC_DISPATCH(name)
#else
#define ATTNLAB_EACH_TARGET(name) N_AVX3::name, N_AVX2::name, N_SSE4::name, HWY_STATIC_DISPATCH(name)
#endif

const std::vector<Routines>& supportedRoutines() {
    static const auto supported = [](Routines avx512, Routines avx2, Routines sse4, Routines baseline) {
        // Products of few rows wait for memory, and training's matrices are too narrow for wider vectors.
        avx512.addProduct = avx2.addProduct;
        avx512.training = avx2.training;
        return ofSupportedTargets(avx512, avx2, sse4, baseline);
    }(ATTNLAB_EACH_TARGET(compiled));
    return supported;
}

const std::vector<BlockProduct>& supportedBlockProducts() {
    static const auto supported = ofSupportedTargets(ATTNLAB_EACH_TARGET(multiplyBlock));
    return supported;
}

} // namespace attnlab::kernels
#endif
