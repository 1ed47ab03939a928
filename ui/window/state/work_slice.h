#pragma once

#include "ui/page/progress.h"

#include <QElapsedTimer>

#include <optional>

namespace attnlab {

/// The time that one making of a slide may spend on long jobs before it draws what it has.
class WorkSlice {
public:
    /// `stopped` is the job that the user has stopped, or null.
    explicit WorkSlice(std::shared_ptr<const void> stopped) : stopped_(std::move(stopped)) {}

    /// Whether the next piece may be done. The first always may, unless its job is stopped.
    bool allows(const Progress& progress);
    /// The first job that was cut short.
    const std::optional<Progress>& unfinished() const { return unfinished_; }

private:
    std::shared_ptr<const void> stopped_;
    std::optional<Progress> unfinished_;
    QElapsedTimer clock_;
};

} // namespace attnlab
