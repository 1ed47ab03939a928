#include "ui/widgets/workspace.h"

#include "ui/figures/parts/text.h"
#include "ui/slides/catalogue.h"

#include <QCoreApplication>

namespace attnlab {
namespace {

constexpr int historyLength = 500;
constexpr int playMilliseconds = 1100;

void remember(QList<Scene>& history, const Scene& scene) {
    history << scene;
    if (history.size() > historyLength)
        history.removeFirst();
}

SlidePtr apologySlide(const Scene& scene, const Look& look, const QString& message) {
    Page page(scene, look, i18n("This can’t be shown"), {});
    drawSentence(page, message, page.stage(), {textSize::caption, page.theme().muted}, Qt::AlignCenter);
    return std::make_shared<Slide>(std::move(page).finish());
}

} // namespace

Workspace::Workspace(Scene scene, QObject* parent) : QObject(parent), scene_(std::move(scene)) {
    look_.onScreen = true;
    // One long-lived thread keeps its font caches warm.
    builders_.setMaxThreadCount(1);
    builders_.setExpiryTimeout(-1);
    player_.setInterval(playMilliseconds);
    connect(&player_, &QTimer::timeout, this, &Workspace::playOn);
    rebuild();
}

Workspace::~Workspace() {
    ++latestJob_;
    builders_.waitForDone();
    // An export may be waiting for this thread to record a chart.
    while (!errands_.waitForDone(10))
        QCoreApplication::sendPostedEvents(qApp, QEvent::MetaCall);
}

void Workspace::apply(const Edit& edit, const QString& gesture) {
    Scene edited = scene_;
    try {
        edit(edited);
    } catch (const std::exception& failure) {
        emit failed(describe(failure));
        return;
    }
    if (edited == scene_)
        return;
    const bool continuing = !gesture.isEmpty() && gesture == gesture_;
    // During a drag the running job may finish: dropping every one would show nothing until the hand stops.
    const bool letFinish = continuing && busy_ && edited.text == scene_.text;
    if (!continuing)
        remember(undo_, scene_);
    if (edited.text != scene_.text || edited.pair != scene_.pair || edited.step != scene_.step) {
        leftByNext_.clear();
        setPlaying(false);
    }
    if (placeOf(edited.step) != placeOf(scene_.step))
        places_[placeOf(scene_.step)] = scene_;
    gesture_ = gesture;
    redo_.clear();
    scene_ = edited;
    if (!letFinish)
        rebuild();
    emit sceneChanged();
}

void Workspace::show(const Scene& scene) {
    apply([&](Scene& current) { current = scene; });
}

QString Workspace::placeOf(const QString& step) {
    return courseStepIds().contains(step) ? "lessons" : step.section('/', 0, 0);
}

void Workspace::goToPlace(const QString& firstStep) {
    if (placeOf(firstStep) == placeOf(scene_.step))
        return;
    Scene scene = places_.value(placeOf(firstStep), {.step = firstStep});
    if (scene.model != scene_.model)
        scene.setModel(scene_.model);
    scene.setText(scene_.text);
    scene.pair = scene_.pair;
    show(scene);
}

void Workspace::move(int direction) {
    setPlaying(false);
    if (busy_) {
        waitingMoves_ << direction;
        return;
    }
    std::optional<Scene> target = direction > 0 ? sceneAfter(*slide_) : sceneBefore(*slide_);
    if (!target)
        return;
    QList<Scene> trail = leftByNext_;
    if (target->step != scene_.step) {
        if (direction > 0)
            remember(trail, scene_);
        else if (!trail.isEmpty())
            target = trail.takeLast();
    }
    show(*target);
    leftByNext_ = trail;
}

void Workspace::reset() {
    if (slide_)
        apply([this](Scene& scene) { slide_->reset(scene); });
}

void Workspace::travel(QList<Scene>& from, QList<Scene>& to) {
    if (from.isEmpty())
        return;
    to << std::exchange(scene_, from.takeLast());
    leftByNext_.clear();
    endGesture();
    setPlaying(false);
    rebuild();
    emit sceneChanged();
}

void Workspace::setPlaying(bool playing) {
    const Control* slider = slide_ ? slide_->walkedSlider() : nullptr;
    if (playing == isPlaying() || (playing && !slider))
        return;
    if (playing && slider->value.toDouble() >= slider->high)
        apply(setControl(slider->name, slider->low));
    playing ? player_.start() : player_.stop();
    emit playingChanged(playing);
}

void Workspace::playOn() {
    const Control* slider = slide_->walkedSlider();
    const double next = slider ? slider->value.toDouble() + slider->step : 0;
    if (!slider || next >= slider->high)
        setPlaying(false);
    if (slider && next <= slider->high)
        apply(setControl(slider->name, next));
}

void Workspace::setTheme(const Theme& theme) {
    look_.theme = &theme;
    rebuild();
    emit appearanceChanged();
}

void Workspace::switchLanguage(Language language) {
    setLanguage(language);
    rebuild();
    emit appearanceChanged();
}

void Workspace::runInBackground(std::function<QString()> work) {
    errands_.start([this, work = std::move(work)] {
        try {
            QMetaObject::invokeMethod(this, [this, message = work()] { emit informed(message); });
        } catch (const std::exception& failure) {
            QMetaObject::invokeMethod(this, [this, message = describe(failure)] { emit failed(message); });
        }
    });
}

void Workspace::rebuild() {
    busy_ = true;
    builders_.start([this, job = ++latestJob_, scene = scene_, look = look_] {
        const auto isStale = [this, job] { return job != latestJob_; };
        if (isStale())
            return;
        std::function<void()> deliver;
        try {
            deliver = [this, slide = std::make_shared<Slide>(buildSlide(scene, look, isStale))] {
                receive(slide);
            };
        } catch (const std::exception& failure) {
            deliver = [this, scene, message = describe(failure)] { recover(scene, message); };
        }
        QMetaObject::invokeMethod(this, [isStale, deliver] {
            if (!isStale())
                deliver();
        });
    });
}

void Workspace::receive(const SlidePtr& slide) {
    slide_ = slide;
    busy_ = false;
    if (slide->scene != scene_)
        rebuild();
    emit slideChanged();
    while (!busy_ && !waitingMoves_.isEmpty())
        move(waitingMoves_.takeFirst());
}

void Workspace::recover(const Scene& scene, const QString& message) {
    // A bad sentence leaves the last good figure up, so that the class can go on.
    if (slide_ && slide_->scene.step == scene.step && slide_->scene.text != scene.text) {
        scene_ = slide_->scene;
        if (canUndo() && undo_.last() == scene_)
            undo_.removeLast();
        endGesture();
        receive(slide_);
    } else {
        receive(apologySlide(scene, look_, message));
    }
    emit failed(message);
}

} // namespace attnlab
