#pragma once

#include "ui/window/workspace.h"

#include <QThreadPool>
#include <QTimer>

#include <atomic>

namespace attnlab {

/// While a slide of the course or the lecture is at rest, makes those that the next keys lead to. None of
/// them is ever shown, so none can be stale: what they ran and trained is in the Library when a key asks for
/// it.
class LookAhead : public QObject {
public:
    /// The workspace must outlive it.
    explicit LookAhead(const Workspace& workspace, QObject* parent = nullptr);
    ~LookAhead() override;

    /// Neither at work nor waiting for a transition to end.
    bool isIdle() const { return !rest_.isActive() && !working_; }

private:
    void start();
    void stop();

    const Workspace& workspace_;
    QTimer rest_;
    SlidePtr next_; ///< Holds its runs, which may be more than the Library's budget.
    bool working_ = false;
    std::atomic<int> latest_ = 0;
    QThreadPool pool_;
};

} // namespace attnlab
