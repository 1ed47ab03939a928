// The two ceilings that the machine sets on a model's speed, on as many threads as the model has.

#include "core/math/kernels/threads.h"
#include "tests/bench/bench.h"

#include <atomic>
#include <numeric>
#include <vector>

#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
#define WITH_FMA_IF_THERE [[gnu::target_clones("avx512f", "fma", "default")]]
#define HAS_AVX512 __builtin_cpu_supports("avx512f")
#else
#define WITH_FMA_IF_THERE
#define HAS_AVX512 false
#endif

namespace attnlab::bench {
namespace {

// As wide as the product's own vectors on x86.
using EightFloats = float __attribute__((vector_size(32), aligned(4)));
using SixteenFloats = float __attribute__((vector_size(64), aligned(4)));
constexpr int independentSums = 12;

/// Multiply-adds on registers alone.
template <class Floats, int lanes>
WITH_FMA_IF_THERE float multiplyAndAdd(int rounds, float factor) {
    Floats sums[independentSums];
#pragma GCC unroll 12
    for (int i = 0; i < independentSums; ++i)
        sums[i] = Floats{0, 1, 2, 3, 4, 5, 6, 7} + static_cast<float>(i);
    for (int round = 0; round < rounds; ++round)
#pragma GCC unroll 12
        for (Floats& sum : sums)
            sum = sum * factor + factor;
    Floats total{};
#pragma GCC unroll 12
    for (const Floats& sum : sums)
        total += sum;
    float result = 0;
    for (int lane = 0; lane < lanes; ++lane)
        result += total[lane];
    return result;
}

/// Reads eight parts side by side, which memory serves faster than one.
float sumOfEveryCacheLine(const float* numbers, std::size_t count) {
    constexpr std::size_t parts = 8, floatsInLine = 16;
    float sums[parts] = {};
    for (std::size_t i = 0; i < count / parts; i += floatsInLine)
#pragma GCC unroll 8
        for (std::size_t part = 0; part < parts; ++part)
            sums[part] += numbers[part * (count / parts) + i];
    return std::accumulate(sums, sums + parts, 0.0F);
}

/// So many thousand million a second, in each of five rounds of `tasks` that do `amount` each.
template <class Task>
QJsonArray ratesOf(int tasks, double amount, const Task& task) {
    std::atomic<float> used = 0;
    QJsonArray rates;
    for (const QJsonValue& time :
         timesOf(5, [&] { kernels::inParallel(tasks, [&](int i) { used = task(i); }); }))
        rates << tasks * amount / time.toDouble() / 1e6;
    return rates;
}

} // namespace

QJsonObject measureMachine(const QStringList&) {
    constexpr int rounds = 500'000;
    const int lanes = HAS_AVX512 ? 16 : 8;
    const auto multiply = [&](int task) {
        const float factor = 1.0F / static_cast<float>(task + 2);
        return lanes == 16 ? multiplyAndAdd<SixteenFloats, 16>(rounds, factor)
                           : multiplyAndAdd<EightFloats, 8>(rounds, factor);
    };
    // A gigabyte, far more than any cache. Its parts are not a power of two apart, or they'd share a set.
    constexpr int tasks = 100;
    constexpr std::size_t length = 2'500'096;
    const std::vector<float> numbers(tasks * length, 1);
    const auto read = [&](int task) { return sumOfEveryCacheLine(&numbers[task * length], length); };
    return {
        {"gigaflops", ratesOf(32 * kernels::threadCount(), 2.0 * lanes * independentSums * rounds, multiply)},
        {"gigabytes", ratesOf(tasks, length * sizeof(float), read)}};
}

} // namespace attnlab::bench
