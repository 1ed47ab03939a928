#pragma once

#include "ui/page/page.h"

#include <QThreadPool>

#include <atomic>

namespace attnlab {

using SlideMaker = std::function<Slide(const PageSetup&, const StopRequested&)>;

/// Work off the GUI thread. Its results come back on that thread, and not once this is destroyed.
class SlideJobs : private QObject {
public:
    using Report = std::function<void(const QString& message)>;

    SlideJobs();
    /// Stops the slide, and waits for the errands.
    ~SlideJobs() override;

    /// Only the latest slide is delivered: this stops the one before.
    void makeSlide(SlideMaker make, const PageSetup& setup, std::function<void(const SlidePtr&)> made,
                   Report failed);
    /// Such as an export. It runs to its end.
    void runErrand(std::function<QString()> work, Report done, Report failed);

private:
    std::atomic<int> latest_ = 0;
    QThreadPool builder_;
    QThreadPool errands_;
};

} // namespace attnlab
