#include "ui/window/state/slide_jobs.h"

#include "ui/figures/chart_recorder.h"

namespace attnlab {

SlideJobs::SlideJobs() {
    // One long-lived thread keeps its font caches warm.
    builder_.setMaxThreadCount(1);
    builder_.setExpiryTimeout(-1);
}

SlideJobs::~SlideJobs() {
    ++latest_;
    waitForPainters(builder_);
    waitForPainters(errands_);
}

void SlideJobs::makeSlide(SlideMaker make, const PageSetup& setup, std::function<void(const SlidePtr&)> made,
                          Report failed) {
    builder_.start([=, this, job = ++latest_] {
        const auto isStale = [this, job] { return job != latest_; };
        if (isStale())
            return;
        std::function<void()> deliver;
        try {
            deliver = [made, slide = std::make_shared<const Slide>(make(setup, isStale))] { made(slide); };
        } catch (const std::exception& failure) {
            deliver = [failed, message = describe(failure)] { failed(message); };
        }
        QMetaObject::invokeMethod(static_cast<QObject*>(this), [isStale, deliver] {
            if (!isStale())
                deliver();
        });
    });
}

void SlideJobs::runErrand(std::function<QString()> work, Report done, Report failed) {
    errands_.start([=, home = static_cast<QObject*>(this)] {
        try {
            QMetaObject::invokeMethod(home, [done, message = work()] { done(message); });
        } catch (const std::exception& failure) {
            QMetaObject::invokeMethod(home, [failed, message = describe(failure)] { failed(message); });
        }
    });
}

} // namespace attnlab
