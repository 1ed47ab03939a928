// How the scene on screen relates to the Workspace's lecture: drafts, resetting, leaving and coming back.

#include "ui/window/workspace.h"

namespace attnlab {
namespace {

bool storedAlike(const Scene& a, const Scene& b) {
    return LectureSlide(a).json()["scene"] == LectureSlide(b).json()["scene"];
}

Scene withoutImport(Scene scene) {
    if (scene.import()) {
        scene.source = ModelRun{};
        scene.model.clear(); // An import's slide needs none.
    }
    return scene;
}

/// A slide keeps only what it needs of a scene, so scenes that differ can make the same slide.
bool makeSameSlide(const Scene& a, const Scene& b) {
    try {
        // An import's numbers are slow to store, and are looked at last.
        return a == b || (storedAlike(withoutImport(a), withoutImport(b)) && storedAlike(a, b));
    } catch (const Error&) {
        return false;
    }
}

} // namespace

void Workspace::showLectureSlide(int position) {
    if (leaveSlide())
        change({placeOfSlide(lecture_, position, scene_), lecture_}, {});
}

void Workspace::editLecture(const Lecture& lecture, std::optional<int> position, const QString& gesture) {
    change({{scene_, position}, lecture, position ? draft_ : std::nullopt}, gesture);
}

void Workspace::openLecture(const Lecture& lecture) {
    editLecture(lecture, std::nullopt);
    navigation_.lectureLeftAt.reset();
    history_.clear();
    emit lectureChanged();
    emit sceneChanged();
}

std::optional<Scene> Workspace::draftFrom(Scene edited) const {
    if (!position_ || presenting_)
        return draft_;
    const std::optional<Scene> prepared = lecture_.slides[*position_].readableScene();
    if (!prepared)
        return std::nullopt;
    // How a slide starts is not changed by having gone through it.
    edited.answerRevealed = prepared->answerRevealed && edited.step == prepared->step;
    if (prepared->controls.contains(enteredByNext) && edited.step == prepared->step)
        edited.controls[enteredByNext] = prepared->controls.value(enteredByNext);
    return makeSameSlide(edited, *prepared) ? std::nullopt : std::optional(edited);
}

bool Workspace::keepDraft() {
    if (!draft_)
        return true;
    if (!attempt([this] { lecture_.slides[*position_].setScene(*draft_); }))
        return false;
    draft_.reset();
    shownDraft_.reset();
    rebuild(); // The lecturer's title goes with the slide's step, which may be another now.
    emit lectureChanged();
    emit draftChanged();
    return true;
}

/// False if that would lose the draft. In front of a class, the lecture goes on all the same.
bool Workspace::leaveSlide() {
    if (!draft_)
        return true;
    if (!keepDraft())
        return presenting_;
    inform(i18n("Slide %1 keeps your changes.", *position_ + 1));
    return true;
}

void Workspace::setPresenting(bool presenting) {
    if (presenting)
        keepDraft();
    presenting_ = presenting;
    endGesture();
}

void Workspace::reset() {
    if (position_)
        change({placeOfSlide(lecture_, *position_, scene_), lecture_}, {});
    else if (slide_)
        apply([this](Scene& scene) { slide_->reset(scene); });
}

bool Workspace::canReset() const {
    if (position_)
        return !makeSameSlide(scene_, placeOfSlide(lecture_, *position_, scene_).scene);
    return slide_ && slide_->canReset();
}

} // namespace attnlab
