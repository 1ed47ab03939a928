#include "ui/window/state/navigation.h"

#include "ui/course/catalogue.h"
#include "ui/explore/chat.h"

namespace attnlab {

QString Navigation::placeOf(const QString& step) {
    return courseStepIds().contains(step) ? "lessons" : step.section('/', 0, 0);
}

std::optional<SlidePlace> Navigation::neighbour(const Slide& slide, const Moment& now, Move how) const {
    const std::optional<SlidePlace> target =
        (how.skipping ? neighbourOf : nextPlace)(slide, now.lecture, now.at.position, how.direction);
    return skipsDeeper ? alongMainRoad(slide, target, how.direction) : target;
}

void Navigation::move(const Slide& slide, const Moment& now, Move how,
                      const std::function<void(const SlidePlace&)>& show) {
    constexpr int longestTrail = 500;
    std::optional<SlidePlace> target = neighbour(slide, now, how);
    if (!target)
        return;
    QList<SlidePlace> trail = trail_;
    if (target->scene.step != now.at.scene.step || target->position != now.at.position) {
        if (how.direction > 0)
            trail << now.at;
        else if (!trail.isEmpty())
            target = trail.takeLast();
    }
    show(*target); // Which forgets the trail, as any other change of step does.
    trail_ = trail.last(std::min<qsizetype>(trail.size(), longestTrail));
}

Scene Navigation::sceneToReturnTo(const QString& firstStep, const Scene& current) const {
    Scene scene = scenesLeft.value(placeOf(firstStep), {.step = firstStep});
    if (scene.model != current.model) {
        scene.setModel(current.model);
        explore::preferChat(scene);
    }
    scene.setText(current.text);
    scene.pair = current.pair;
    return scene;
}

void Navigation::noteLeavingPlace(const SlidePlace& from, const SlidePlace& to) {
    const QString place = placeOf(from.scene.step);
    if (!from.position && (to.position || placeOf(to.scene.step) != place))
        scenesLeft[place] = from.scene;
}

void Navigation::noteLeavingLecture(const Moment& from, const Moment& to) {
    if (to.at.position)
        lectureLeftAt.reset();
    else if (from.at.position)
        lectureLeftAt = from.at;
    if (!lectureLeftAt || to.lecture == from.lecture)
        return;
    const int row = *lectureLeftAt->position;
    if (to.lecture.size() != from.lecture.size() ||
        to.lecture.slides[row].json()["scene"] != from.lecture.slides[row].json()["scene"])
        lectureLeftAt.reset();
}

} // namespace attnlab
