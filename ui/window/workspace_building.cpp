// The Workspace's background work: making slides, and reporting how that went.

#include "ui/window/workspace.h"

#include "ui/course/lecture_slide.h"
#include "ui/figures/parts/text.h"
#include "ui/library/models.h"
#include "ui/window/state/work_slice.h"

namespace attnlab {
namespace {

SlidePtr apologySlide(const Scene& scene, const PageSetup& setup, const QString& message) {
    Page page(scene, setup, i18n("This can’t be shown"), {});
    drawSentence(page, message, page.stage(), {textSize::caption, page.theme().muted}, Qt::AlignCenter);
    if (!scene.import() && !scene.model.isEmpty() && !bundledModel(scene.model))
        page.addNotice({message, i18n("Use the bundled model"),
                        [](Scene& target) { target.setModel(BundledModel{target.pair}.name()); }, false});
    return std::make_shared<Slide>(std::move(page).finish());
}

} // namespace

void Workspace::warn(const QString& message) {
    if (busy_)
        warnings_ << message;
    else
        emit failed(message);
}

void Workspace::inform(const QString& message) {
    if (busy_)
        news_ = message;
    else
        emit informed(message);
}

bool Workspace::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& failure) {
        warn(describe(failure));
        return false;
    }
}

void Workspace::runInBackground(std::function<QString()> work) {
    jobs_.runErrand(
        std::move(work), [this](const QString& message) { emit informed(message); },
        [this](const QString& message) { emit failed(message); });
}

SlideMaker Workspace::slideMaker() const {
    return [moment = now()](const PageSetup& setup, const StopRequested& stop) {
        return buildSlideAt(moment.at, moment.lecture, setup, stop);
    };
}

void Workspace::rebuild() {
    busy_ = true;
    PageSetup watched = setup_;
    watched.onWriting = [this, scene = scene_](const Writing& writing) {
        QMetaObject::invokeMethod(this, [this, scene, writing] {
            if (busy_ && scene == scene_)
                emit wrote(writing);
        });
    };
    const auto slice = std::make_shared<WorkSlice>(stoppedJob_);
    watched.onProgress = [this, slice, scene = scene_](const Progress& progress) {
        if (!slice->allows(progress))
            return false;
        QMetaObject::invokeMethod(this, [this, scene, progress] {
            if (busy_ && scene == scene_)
                setProgress(progress);
        });
        return true;
    };
    const auto made = [this, slice](const SlidePtr& slide) {
        setProgress(slice->unfinished());
        receive(slide);
        if (!busy_ && progress_ && !isJobStopped())
            rebuild();
    };
    jobs_.makeSlide(slideMaker(), watched, made, [this, scene = scene_](const QString& message) {
        setProgress(std::nullopt);
        recover(scene, message);
    });
}

void Workspace::setProgress(const std::optional<Progress>& progress) {
    progress_ = progress;
    emit progressed();
}

void Workspace::setJobStopped(bool stopped) {
    stoppedJob_ = stopped && progress_ ? progress_->job : nullptr;
    rebuild();
    emit progressed();
}

/// If so, the slide is being made again, with the pin.
bool Workspace::putPinBack(const Slide& slide) {
    const std::optional<CarriedPin> carried = std::exchange(carried_, std::nullopt);
    const std::optional<Pin> pin = carried ? carried->placeIn(slide) : std::nullopt;
    if (!pin)
        return false;
    scene_.pin = pin;
    if (draft_)
        draft_ = draftFrom(scene_);
    rebuild();
    return true;
}

void Workspace::receive(const SlidePtr& slide) {
    if (putPinBack(*slide))
        return;
    slide_ = slide;
    shownPosition_ = position_;
    shownDraft_ = draft_;
    busy_ = false;
    if (slide->scene != scene_)
        rebuild();
    emit slideChanged();
    if (!news_.isEmpty())
        inform(std::exchange(news_, {}));
    warnings_.removeDuplicates();
    if (!warnings_.isEmpty())
        warn(std::exchange(warnings_, {}).join(' '));
    while (!busy_ && !waitingMoves_.isEmpty())
        move(waitingMoves_.takeFirst());
}

void Workspace::recover(const Scene& scene, const QString& message) {
    // A bad sentence leaves the last good figure up, so that the class can go on.
    if (slide_ && shownPosition_ == position_ && slide_->scene.step == scene.step &&
        slide_->scene.text != scene.text) {
        scene_ = slide_->scene;
        const bool badOneWasKept =
            position_ && placeOfSlide(lecture_, *position_, {}).scene.text == scene.text;
        draft_ = badOneWasKept ? draftFrom(scene_) : shownDraft_;
        carried_.reset();
        history_.retract(now());
        rebuild(); // The language, theme or title may have changed since it was drawn.
        emit draftChanged();
        warn(message);
    } else {
        warn(message);
        receive(apologySlide(scene, setup_, message));
    }
}

} // namespace attnlab
