#include "ui/window/present/slideshow.h"

#include "ui/course/catalogue.h"

#include <QSettings>

#include <array>

namespace attnlab {
namespace {

constexpr std::array paces{1, 2, 3, 5, 8, 12, 20, 30, 60}; ///< Seconds a step.
constexpr int smallestTextNotch = -2;
constexpr int largestTextNotch = 5;
constexpr const char* textNotchKey = "presenting/textSize";

double scaleOfNotch(int notch) {
    return 1 + 0.1 * notch;
}

} // namespace

Slideshow::Slideshow(Workspace& workspace)
    : workspace_(workspace),
      textNotch_(std::clamp(QSettings().value(textNotchKey).toInt(), smallestTextNotch, largestTextNotch)) {
    clock_.start();
    workspace.setPresenting(true);
    workspace.setTextScale(scaleOfNotch(textNotch_));
    connect(&autoPlay_, &QTimer::timeout, this, &Slideshow::playOn);
    connect(&workspace, &Workspace::slideChanged, this, [this] {
        if (isAutoPlaying())
            scheduleStep();
        emit changed();
    });
}

Slideshow::~Slideshow() {
    workspace_.setPresenting(false);
    workspace_.setTextScale(1);
    workspace_.setPageSize(slideSize);
}

Lecture Slideshow::programme() const {
    return workspace_.position() ? workspace_.lecture() : lectureFromCourse("all", workspace_.scene());
}

std::optional<int> Slideshow::placeInProgramme() const {
    const auto inCourse = static_cast<int>(courseStepIds().indexOf(workspace_.scene().step));
    return workspace_.position() || inCourse < 0 ? workspace_.position() : inCourse;
}

void Slideshow::jumpTo(int place) {
    workspace_.position() ? workspace_.showLectureSlide(place) : jumpInCourse(place);
}

void Slideshow::jumpInCourse(int place) {
    Scene scene = workspace_.scene();
    scene.setStep(courseStepIds()[place]);
    scene.controls[enteredByNext] = true;
    workspace_.show(SlidePlace{scene});
}

void Slideshow::returnToLecture() {
    if (const std::optional<SlidePlace> left = workspace_.lectureLeftAt())
        workspace_.show(*left);
}

bool Slideshow::isAtEnd() const {
    return workspace_.isStepping() && !workspace_.isBusy() && !workspace_.slidePlace(1);
}

void Slideshow::step(int direction, bool skipping) {
    if (isAutoPlaying())
        toggleAutoPlay();
    if (blank_.isValid())
        return toggleBlank(blank_);
    if (direction > 0 && isAtEnd())
        return emit remarked(i18n("This is the last slide. Esc leaves full screen."));
    if (skipping)
        return workspace_.skip(direction);
    direction > 0 ? workspace_.next() : workspace_.back();
}

void Slideshow::toggleBlank(const QColor& colour) {
    blank_ = blank_.isValid() ? QColor() : colour;
    emit changed();
}

void Slideshow::toggleTool(Tool tool) {
    tool_ = tool_ == tool ? Tool::Pointer : tool;
    emit changed();
}

void Slideshow::pointAt(QPointF point) {
    pointer_ = point;
    if (tool_ == Tool::Spotlight)
        emit changed();
}

QString Slideshow::slideKey() const {
    const Scene& scene = workspace_.scene();
    return QStringList{asText(workspace_.position().value_or(-1)), scene.step, scene.text}.join('\n');
}

void Slideshow::draw(QPointF point, bool newStroke) {
    QList<QPolygonF>& strokes = strokes_[slideKey()];
    if (newStroke || strokes.isEmpty())
        strokes.append(QPolygonF());
    strokes.last() << point;
    emit changed();
}

void Slideshow::erase() {
    strokes_.remove(slideKey());
    emit changed();
}

void Slideshow::changeTextSize(int notches) {
    textNotch_ = notches == 0 ? 0 : std::clamp(textNotch_ + notches, smallestTextNotch, largestTextNotch);
    QSettings().setValue(textNotchKey, textNotch_);
    workspace_.setTextScale(scaleOfNotch(textNotch_));
    emit remarked(i18n("Text size: %1%", qRound(100 * scaleOfNotch(textNotch_))));
}

int Slideshow::secondsPerStep() const {
    return paces.at(pace_);
}

void Slideshow::toggleAutoPlay() {
    isAutoPlaying() ? autoPlay_.stop() : scheduleStep();
    emit remarked(isAutoPlaying() ? i18n("Auto-play: %1 s a step", secondsPerStep())
                                  : i18n("Auto-play is off"));
    emit changed();
}

void Slideshow::changeSpeed(int notches) {
    pace_ = std::clamp(pace_ - notches, 0, static_cast<int>(paces.size()) - 1);
    if (isAutoPlaying())
        scheduleStep();
    emit remarked(i18n("Auto-play: %1 s a step", secondsPerStep()));
}

void Slideshow::scheduleStep() {
    // A move along a slider changes little, and needs less time to take in.
    const Control* slider = workspace_.slide() ? workspace_.slide()->walkedSlider() : nullptr;
    const bool walking = slider && slider->value.toDouble() < slider->high;
    autoPlay_.start(std::max(500, secondsPerStep() * (walking ? 250 : 1000)));
}

void Slideshow::playOn() {
    if (workspace_.isBusy() || blank_.isValid())
        return;
    workspace_.slidePlace(1) ? workspace_.next() : toggleAutoPlay();
}

} // namespace attnlab
