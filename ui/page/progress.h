#pragma once

#include <QString>

#include <memory>

namespace attnlab {

/// How far a view's long job has got. See ui/page/long_job.h.
struct Progress {
    std::shared_ptr<const void> job; ///< Tells one job from another, and keeps its finished pieces.
    QString what;
    int done = 0;
    int total = 0;
};

} // namespace attnlab
