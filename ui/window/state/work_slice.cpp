#include "ui/window/state/work_slice.h"

namespace attnlab {

bool WorkSlice::allows(const Progress& progress) {
    constexpr int sliceMilliseconds = 400;
    if (!unfinished_ &&
        (progress.job == stopped_ || (clock_.isValid() && clock_.hasExpired(sliceMilliseconds))))
        unfinished_ = progress;
    if (!clock_.isValid())
        clock_.start();
    return !unfinished_;
}

} // namespace attnlab
