#include "core/math/cost/sizes.h"

namespace attnlab {

Mask slidingWindowMask(int tokens, int window) {
    return Mask::NullaryExpr(tokens, tokens, [window](Eigen::Index query, Eigen::Index key) {
        return key <= query && query - key < window;
    });
}

} // namespace attnlab
