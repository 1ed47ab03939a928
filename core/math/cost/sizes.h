#pragma once

// What a long text costs, and what shared keys and sliding windows save.

#include "core/math/attention.h"

#include <cstdint>

namespace attnlab {

/// Large models keep their scores, keys and values in 16 bits.
constexpr int bytesPerNumber = 2;

/// All that decides the size of a KV cache.
struct CacheShape {
    int layers = 0;
    int keyHeads = 0;
    int headWidth = 0;

    /// A key and a value for each key head, layer and token.
    std::int64_t numbers(std::int64_t tokens) const { return tokens * layers * keyHeads * 2 * headWidth; }
    std::int64_t bytes(std::int64_t tokens) const { return numbers(tokens) * bytesPerNumber; }
};

/// Each query sees the last `window` keys, its own included.
Mask slidingWindowMask(int tokens, int window);

/// How many tokens can reach one token through so many layers with that window, itself included.
constexpr int windowReach(int window, int layers) {
    return 1 + layers * (window - 1);
}

} // namespace attnlab
