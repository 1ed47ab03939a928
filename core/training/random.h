#pragma once

#include <cstdint>

namespace attnlab {

/// SplitMix64. The standard library's distributions differ between libraries, and a seed must not.
class Random {
public:
    /// Each stream of a seed has numbers of its own.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mixed(mixed(seed) + stream)) {}

    std::uint64_t next() { return mixed(state_ += 0x9E3779B97F4A7C15U); }
    /// From 0 to count − 1.
    int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }
    /// From −1 to 1, evenly.
    float signedUnit() { return static_cast<float>(next() >> 40) / (1 << 23) - 1; }

    static std::uint64_t mixed(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31);
    }

private:
    std::uint64_t state_;
};

} // namespace attnlab
