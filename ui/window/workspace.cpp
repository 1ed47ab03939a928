#include "ui/window/workspace.h"

#include "ui/scene/import.h"
#include "ui/window/saved_figure.h"
#include "ui/window/train/pace.h"

namespace attnlab {

Workspace::Workspace(Scene scene, QObject* parent)
    : QObject(parent), scene_(std::move(scene)),
      playback_({.slider = [this] { return slide_ ? slide_->walkedSlider() : nullptr; },
                 .moveTo = [this](const Control& slider, double value) { playTo(slider, value); },
                 .changed = [this](bool playing) { emit playingChanged(playing); }}) {
    setup_.onScreen = true;
    rebuild();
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
    if (takeEditOfSavedFigure(*this, edited))
        return;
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
    const bool continuing = history_.continues(gesture);
    // During a drag the running job may finish: dropping every one would show nothing until the hand stops.
    const bool letFinish = continuing && busy_ && edited.text == scene_.text && moment.lecture == lecture_;
    history_.record(now(), gesture);
    if (edited.text != scene_.text || edited.pair != scene_.pair || edited.step != scene_.step ||
        moment.at.position != position_ || moment.lecture != lecture_) {
        navigation_.forgetTrail();
        setPlaying(false);
    }
    navigation_.noteLeavingPlace(now().at, moment.at);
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
    navigation_.noteLeavingLecture(before, now());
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
    navigation_.scenesLeft = left;
    history_.clear();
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

void Workspace::goToPlace(const QString& firstStep) {
    if (placeOf(firstStep) == placeOf(scene_.step))
        return;
    if (const std::optional<SlidePlace> left = lectureLeftAt();
        left && placeOf(left->scene.step) == placeOf(firstStep))
        show(*left);
    else
        show(navigation_.sceneToReturnTo(firstStep, scene_));
}

std::optional<SlidePlace> Workspace::slidePlace(int direction) const {
    return slide_ ? navigation_.neighbour(*slide_, now(), {direction}) : std::nullopt;
}

void Workspace::move(Move how) {
    setPlaying(false);
    if (busy_)
        waitingMoves_ << how;
    else
        navigation_.move(*slide_, now(), how, [this](const SlidePlace& target) { show(target); });
}

bool Workspace::canUndo() const {
    const Moment* last = history_.last();
    if (!last || !presenting_)
        return last != nullptr;
    return last->at.position == position_ && last->lecture == lecture_ && !last->draft &&
           (position_ || last->at.scene.step == scene_.step);
}

void Workspace::undo() {
    if (canUndo())
        travel(history_.undo(now()));
}

void Workspace::redo() {
    if (canRedo())
        travel(history_.redo(now()));
}

void Workspace::travel(const Moment& moment) {
    navigation_.forgetTrail();
    setPlaying(false);
    enter(moment, false);
}

void Workspace::playTo(const Control& slider, double value) {
    if (busy_ && isPlaying() && playsAsFilm(slider))
        return;
    Scene scene = scene_;
    scene.controls[slider.name] = value;
    change({{scene, position_}, lecture_, draft_}, playsAsFilm(slider) ? "film" : "");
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
