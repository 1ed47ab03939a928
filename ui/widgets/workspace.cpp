#include "ui/widgets/workspace.h"

#include "ui/figures/parts/text.h"
#include "ui/lecture/staging.h"
#include "ui/slides/catalogue.h"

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
    // Another view of an Explore slide is still that slide of the lecture.
    const bool sameView = edited.chapter() == scene_.chapter() && placeOf(edited.step) != "lessons";
    const bool sameSlide = edited.step == scene_.step || sameView;
    change({{edited, sameSlide ? position_ : std::nullopt}, lecture_}, gesture);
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
    if (placeOf(edited.step) != placeOf(scene_.step))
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
    if (!letFinish && (position_ || moment.at != before.at))
        rebuild();
    if (lecture_ != before.lecture)
        emit lectureChanged();
    emit sceneChanged();
}

void Workspace::editLecture(const Lecture& lecture, std::optional<int> position, const QString& gesture) {
    change({{scene_, position}, lecture}, gesture);
}

void Workspace::openLecture(const Lecture& lecture) {
    editLecture(lecture, std::nullopt);
    undo_.clear();
    redo_.clear();
    emit lectureChanged();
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

std::optional<Waypoint> Workspace::waypoint(int direction) const {
    return slide_ ? waypointFrom(*slide_, lecture_, position_, direction) : std::nullopt;
}

void Workspace::move(int direction) {
    setPlaying(false);
    if (busy_) {
        waitingMoves_ << direction;
        return;
    }
    std::optional<Waypoint> target = waypoint(direction);
    if (!target)
        return;
    QList<Waypoint> trail = leftByNext_;
    if (target->scene.step != scene_.step || target->position != position_) {
        if (direction > 0)
            remember(trail, now().at);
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

void Workspace::setTextScale(double scale) {
    if (std::exchange(textScale_, scale) != scale)
        rebuild();
}

void Workspace::warn(const QString& message) {
    if (busy_)
        warning_ = message;
    else
        emit failed(message);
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

SlideMaker Workspace::slideMaker() const {
    return [moment = now()](const Look& look, const StopRequested& stop) {
        return buildSlideAt(moment.at, moment.lecture, look, stop);
    };
}

void Workspace::rebuild() {
    busy_ = true;
    builders_.start([this, job = ++latestJob_, scene = scene_, make = slideMaker(), look = look_,
                     textScale = textScale_] {
        const auto isStale = [this, job] { return job != latestJob_; };
        if (isStale())
            return;
        std::function<void()> deliver;
        try {
            const auto slide = std::make_shared<Slide>(make(look, isStale));
            scaleText(*slide, textScale);
            deliver = [this, slide] { receive(slide); };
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
    shownPosition_ = position_;
    busy_ = false;
    if (slide->scene != scene_)
        rebuild();
    emit slideChanged();
    if (!warning_.isEmpty())
        warn(std::exchange(warning_, {}));
    while (!busy_ && !waitingMoves_.isEmpty())
        move(waitingMoves_.takeFirst());
}

void Workspace::recover(const Scene& scene, const QString& message) {
    // A bad sentence leaves the last good figure up, so that the class can go on.
    if (slide_ && shownPosition_ == position_ && slide_->scene.step == scene.step &&
        slide_->scene.text != scene.text) {
        scene_ = slide_->scene;
        if (canUndo() && undo_.last() == now())
            undo_.removeLast();
        endGesture();
        rebuild(); // The language, theme or title may have changed since it was drawn.
    } else {
        receive(apologySlide(scene, look_, message));
    }
    warn(message);
}

} // namespace attnlab
