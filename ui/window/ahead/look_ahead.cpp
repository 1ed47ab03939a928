#include "ui/window/ahead/look_ahead.h"

#include "ui/course/lecture_slide.h"
#include "ui/figures/chart_recorder.h"
#include "ui/figures/transition.h"
#include "ui/library/model_paths.h"
#include "ui/library/models.h"
#include "ui/train/plan.h"

namespace attnlab {
namespace {

constexpr int restMilliseconds = transitionMilliseconds + 30;
/// A page that trains its model may take longer than a quick lecturer stays on the one before.
constexpr int stepsAhead = 3;

/// Whether its cost has a bound: a user's own model, file or training run may be of any size.
bool isSmall(const Scene& scene) {
    const bool ownModel =
        usesModel(scene) && !scene.model.isEmpty() && !bundledModel(scene.model) && !isTinyModel(scene.model);
    return !ownModel && !scene.import() && scene.step != train::stepId;
}

/// The slide that is up, as the other thread sees it.
struct Outlook {
    SlidePtr slide;
    Moment now;
    Navigation navigation;
    PageSetup setup;
    StopRequested stop;

    /// Null if it fails, which is for the key that leads there to report.
    SlidePtr make(const SlidePlace& place) const {
        throwIfStopped(stop);
        try {
            return std::make_shared<const Slide>(buildSlideAt(place, now.lecture, setup, stop));
        } catch (const std::exception&) {
            return nullptr;
        }
    }

    /// The steps or slides after this one, and then where Back leads.
    QList<SlidePlace> placesAround() const {
        QList<SlidePlace> places;
        const Move skip{1, true};
        for (auto place = navigation.neighbour(*slide, now, skip); place && places.size() < stepsAhead;) {
            places << *place;
            Slide passed;
            passed.scene = place->scene;
            place = navigation.neighbour(passed, {*place, now.lecture}, skip);
        }
        if (const std::optional<SlidePlace> before = navigation.neighbour(*slide, now, {-1}))
            places << *before;
        return places;
    }

    void makeAll(const std::function<void(const SlidePtr&)>& holdNext) const {
        const std::optional<SlidePlace> next = navigation.neighbour(*slide, now, {1});
        if (next)
            holdNext(make(*next));
        for (const SlidePlace& place : placesAround())
            if (place != next && isSmall(place.scene))
                make(place);
    }
};

} // namespace

LookAhead::LookAhead(const Workspace& workspace, QObject* parent) : QObject(parent), workspace_(workspace) {
    pool_.setMaxThreadCount(1);
    pool_.setExpiryTimeout(-1);
    pool_.setThreadPriority(QThread::LowPriority);
    rest_.setSingleShot(true);
    rest_.setTimerType(Qt::PreciseTimer);
    rest_.setInterval(restMilliseconds);
    rest_.callOnTimeout(this, &LookAhead::start);
    const auto wait = [this] {
        stop();
        rest_.start();
    };
    connect(&workspace, &Workspace::appearanceChanged, this, wait);
    connect(&workspace, &Workspace::slideChanged, this, wait);
    connect(&workspace, &Workspace::sceneChanged, this, [this, wait] {
        wait();
        if (next_ && next_->scene != workspace_.scene())
            next_.reset();
    });
    rest_.start();
}

LookAhead::~LookAhead() {
    stop();
    waitForPainters(pool_);
}

void LookAhead::stop() {
    ++latest_;
    working_ = false;
}

void LookAhead::start() {
    if (workspace_.isBusy() || !workspace_.isStepping())
        return;
    Outlook outlook{.slide = workspace_.slide(),
                    .now = {{workspace_.scene(), workspace_.position()}, workspace_.lecture()},
                    .setup = workspace_.setup(),
                    .stop = [this, job = ++latest_] { return job != latest_; }};
    outlook.navigation.skipsDeeper = workspace_.skipsDeeper();
    // A long job is begun only where its progress can be seen, and it can be stopped.
    outlook.setup.onProgress = [](const Progress&) { return false; };
    working_ = true;
    pool_.start([this, outlook] {
        const auto report = [&](const std::function<void()>& news) {
            QMetaObject::invokeMethod(this, [news, isStale = outlook.stop] {
                if (!isStale())
                    news();
            });
        };
        try {
            outlook.makeAll([&](const SlidePtr& next) { report([this, next] { next_ = next; }); });
        } catch (const std::exception&) {
            // It was stopped, or a slide can't be read.
        }
        report([this] { working_ = false; });
    });
}

} // namespace attnlab
