#include "ui/window/workspace.h"

#include "ui/course/catalogue.h"
#include "ui/scene/imports.h"

#include <QCoreApplication>

namespace attnlab {
namespace {

constexpr int historyLength = 500;
constexpr int playMilliseconds = 1100;

template <class Entry>
void remember(QList<Entry>& history, const Entry& entry) {
    history << entry;
    if (history.size() > historyLength)
        history.removeFirst();
}

} // namespace

Workspace::Workspace(Scene scene, QObject* parent) : QObject(parent), scene_(std::move(scene)) {
    setup_.onScreen = true;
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
    // Another view of an Explore slide is still that slide of the lecture; another file is not.
    const bool sameView = edited.chapter() == scene_.chapter() && placeOf(edited.step) != "lessons";
    if ((edited.step != scene_.step && !sameView) || importName(edited) != importName(scene_)) {
        if (leaveSlide())
            change({{edited}, lecture_}, gesture);
        return;
    }
    std::optional<CarriedPin> carried;
    if (edited.text != scene_.text && edited.model == scene_.model && !edited.pin)
        carried = scene_.pin && slide_ && slide_->scene.text == scene_.text
                      ? std::optional(CarriedPin{*scene_.pin, slide_->traces})
                      : carried_;
    change({{edited, position_}, lecture_, draftFrom(edited)}, gesture);
    carried_ = carried;
}

void Workspace::change(const Moment& moment, const QString& gesture) {
    if (moment == now())
        return;
    const Scene& edited = moment.at.scene;
    const bool continuing = !gesture.isEmpty() && gesture == gesture_;
    // During a drag the running job may finish: dropping every one would show nothing until the hand stops.
    const bool letFinish = continuing && busy_ && edited.text == scene_.text && moment.lecture == lecture_;
    if (!continuing)
        remember(undo_, now());
    if (edited.text != scene_.text || edited.pair != scene_.pair || edited.step != scene_.step ||
        moment.at.position != position_ || moment.lecture != lecture_) {
        leftByNext_.clear();
        setPlaying(false);
    }
    if (!position_ && (moment.at.position || placeOf(edited.step) != placeOf(scene_.step)))
        places_[placeOf(scene_.step)] = scene_;
    gesture_ = gesture;
    redo_.clear();
    enter(moment, letFinish);
}

void Workspace::enter(const Moment& moment, bool letFinish) {
    const Moment before = now();
    scene_ = moment.at.scene;
    position_ = moment.at.position;
    lecture_ = moment.lecture;
    draft_ = moment.draft;
    if (scene_ != before.at.scene)
        carried_.reset();
    followLeaving(before);
    if (!letFinish && (position_ || moment.at != before.at))
        rebuild();
    if (lecture_ != before.lecture)
        emit lectureChanged();
    if (draft_.has_value() != before.draft.has_value())
        emit draftChanged();
    emit sceneChanged();
}

void Workspace::resume(const SlidePlace& at, const std::optional<Scene>& draft,
                       const QHash<QString, Scene>& left) {
    places_ = left;
    undo_.clear();
    enter({at, lecture_, draft}, false);
}

void Workspace::show(const SlidePlace& slidePlace) {
    if (slidePlace.position == position_)
        change({slidePlace, lecture_, draft_}, {});
    else if (leaveSlide())
        change({slidePlace, lecture_}, {});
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
    if (leftAt_ && placeOf(leftAt_->scene.step) == placeOf(firstStep))
        return show(SlidePlace(*leftAt_));
    Scene scene = places_.value(placeOf(firstStep), {.step = firstStep});
    if (scene.model != scene_.model)
        scene.setModel(scene_.model);
    scene.setText(scene_.text);
    scene.pair = scene_.pair;
    show(scene);
}

std::optional<SlidePlace> Workspace::slidePlace(int direction) const {
    if (!slide_)
        return std::nullopt;
    const std::optional<SlidePlace> target = nextPlace(*slide_, lecture_, position_, direction);
    return skipsDeeper_ ? alongMainRoad(*slide_, target, direction) : target;
}

void Workspace::move(Move how) {
    setPlaying(false);
    if (busy_) {
        waitingMoves_ << how;
        return;
    }
    const std::optional<SlidePlace> neighbour = neighbourOf(*slide_, lecture_, position_, how.direction);
    std::optional<SlidePlace> target = !how.skipping  ? slidePlace(how.direction)
                                       : skipsDeeper_ ? alongMainRoad(*slide_, neighbour, how.direction)
                                                      : neighbour;
    if (!target)
        return;
    QList<SlidePlace> trail = leftByNext_;
    if (target->scene.step != scene_.step || target->position != position_) {
        if (how.direction > 0)
            remember(trail, now().at);
        else if (!trail.isEmpty())
            target = trail.takeLast();
    }
    show(*target);
    leftByNext_ = trail;
}

bool Workspace::canUndo() const {
    if (undo_.isEmpty() || !presenting_)
        return !undo_.isEmpty();
    const Moment& last = undo_.last();
    return last.at.position == position_ && last.lecture == lecture_ && !last.draft &&
           (position_ || last.at.scene.step == scene_.step);
}

void Workspace::undo() {
    if (canUndo())
        travel(undo_, redo_);
}

void Workspace::travel(QList<Moment>& from, QList<Moment>& to) {
    if (from.isEmpty())
        return;
    to << now();
    leftByNext_.clear();
    endGesture();
    setPlaying(false);
    enter(from.takeLast(), false);
}

void Workspace::setPlaying(bool playing) {
    const Control* slider = slide_ ? slide_->walkedSlider() : nullptr;
    if (playing == isPlaying() || (playing && !slider))
        return;
    if (playing && slider->value.toDouble() >= slider->high)
        playTo(*slider, slider->low);
    playing ? player_.start() : player_.stop();
    emit playingChanged(playing);
}

void Workspace::playOn() {
    const Control* slider = slide_->walkedSlider();
    const double next = slider ? slider->value.toDouble() + slider->step : 0;
    if (!slider || next >= slider->high)
        setPlaying(false);
    if (slider && next <= slider->high)
        playTo(*slider, next);
}

void Workspace::playTo(const Control& slider, double value) {
    Scene scene = scene_;
    scene.controls[slider.name] = value;
    show(SlidePlace{scene, position_});
}

void Workspace::setTheme(const Theme& theme) {
    setup_.theme = &theme;
    rebuild();
    emit appearanceChanged();
}

void Workspace::switchLanguage(Language language) {
    setLanguage(language);
    rebuild();
    emit appearanceChanged();
}

void Workspace::setTextScale(double scale) {
    if (std::exchange(setup_.textScale, scale) != scale)
        rebuild();
}

void Workspace::setPageSize(QSizeF size) {
    if (std::exchange(setup_.size, size) != size)
        rebuild();
}

} // namespace attnlab
