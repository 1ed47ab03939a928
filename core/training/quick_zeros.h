#pragma once

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace attnlab {

/// While it lives, this thread rounds numbers below 1e-38 to 0. A model that has learned its task has many
/// such gradients, and x86 processors take up to a hundred times as long over each.
class QuickZeros {
#ifdef __SSE__
public:
    QuickZeros() {
        _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
    }
    ~QuickZeros() {
        _MM_SET_FLUSH_ZERO_MODE(before_);
    }
    QuickZeros(const QuickZeros&) = delete;
    QuickZeros& operator=(const QuickZeros&) = delete;

private:
    unsigned before_ = _MM_GET_FLUSH_ZERO_MODE();
#endif
};

} // namespace attnlab
