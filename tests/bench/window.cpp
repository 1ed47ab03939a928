#include "tests/bench/timed_application.h"
#include "ui/course/catalogue.h"
#include "ui/figures/transition.h"
#include "ui/library/choices.h"
#include "ui/window/figure/figure_view.h"
#include "ui/window/main_window.h"

#include <QDeadlineTimer>
#include <QMouseEvent>
#include <QTest>

namespace attnlab::bench {
namespace {

/// The real window at 1920 × 1080. It notes each time under what was done, with the step it was done in.
class TimedWindow {
public:
    explicit TimedWindow(const Scene& scene) : workspace(scene), window_(workspace) {
        QObject::connect(&workspace, &Workspace::failed, &window_,
                         [this](const QString& message) { failure_ = message; });
        timeAnswer("open", [&] {
            window_.setGeometry(0, 0, 1920, 1080);
            window_.show();
            window_.activateWindow();
        });
        watchTransition();
    }

    /// From the action until the first frame of the new figure is on the display.
    void timeAnswer(const QString& what, const std::function<void()>& act) {
        QElapsedTimer timer;
        timer.start();
        act();
        waitFor([&] { return !workspace.isBusy(); });
        TimedApplication::frames.clear();
        figure().update();
        waitFor([] { return !TimedApplication::frames.isEmpty(); });
        note(what, millisecondsOf(timer));
    }

    void press(const QString& what, Qt::Key key) {
        timeAnswer(what, [&] { QTest::keyClick(window_.windowHandle(), key); });
    }

    void watchTransition() {
        QTest::qWait(transitionMilliseconds + 40);
        noteFrames("transition frame");
    }

    /// Across the first matrix of the figure, if it has one.
    void hover() {
        constexpr int moves = 8;
        for (int move = 0; move < moves && !workspace.slide()->figure.grids.empty(); ++move) {
            const QPointF place = placeInGrid((move + 0.5) / moves);
            QMouseEvent event(QEvent::MouseMove, place, figure().mapToGlobal(place), {}, {}, {});
            QApplication::sendEvent(&figure(), &event);
            QTest::qWait(5);
        }
        noteFrames("hover frame");
    }

    void zoom(int notches) {
        for (int notch = 0; notch < std::abs(notches); ++notch) {
            const QPointF place = placeInGrid(0.4);
            QWheelEvent event(place, figure().mapToGlobal(place), {}, {0, notches > 0 ? 120 : -120}, {}, {},
                              Qt::NoScrollPhase, false);
            timeAnswer("zoom", [&] { QApplication::sendEvent(&figure(), &event); });
            noteFrames("zoom frame");
        }
        workspace.endGesture();
    }

    void pin() {
        timeAnswer("pin",
                   [&] { QTest::mouseClick(&figure(), Qt::LeftButton, {}, placeInGrid(0.6).toPoint()); });
        watchTransition();
    }

    Workspace workspace;
    QJsonArray times;

private:
    FigureView& figure() const { return *window_.findChild<FigureView*>("figure"); }

    QPointF placeInGrid(double share) const {
        const QRectF area = workspace.slide()->figure.grids.at(0).area;
        return figure().toWidget(area.topLeft() + QPointF(0.8 * area.width(), area.height()) * share);
    }

    void waitFor(const std::function<bool()>& done) const {
        while (!done())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        if (!failure_.isEmpty())
            throw std::runtime_error(failure_.toStdString());
    }

    void note(const QString& what, double milliseconds) {
        times.append(QJsonArray{what, milliseconds, workspace.scene().step});
    }

    void noteFrames(const QString& what) {
        for (const double frame : std::exchange(TimedApplication::frames, {}))
            note(what, frame);
    }

    MainWindow window_;
    QString failure_;
};

} // namespace

/// PAUSE [FIRST [LAST]]. Presses Next from the first step to the last, PAUSE milliseconds after each figure
/// appears. With 0, the transition has only begun, and nothing is prepared.
QJsonObject timeCourse(const QStringList& arguments) {
    const int pause = arguments.value(0).toInt();
    Scene scene = defaultScene();
    scene.step = arguments.value(1, courseStepIds().first());
    TimedWindow window(scene);
    while (window.workspace.slidePlace(1) && window.workspace.scene().step != arguments.value(2)) {
        const QString before = window.workspace.scene().step;
        window.press("key", Qt::Key_PageDown);
        if (pause == 0)
            continue;
        const QDeadlineTimer nextKey(pause);
        window.watchTransition();
        if (window.workspace.scene().step != before)
            window.hover();
        QTest::qWait(static_cast<int>(nextKey.remainingTime()));
    }
    return {{"times", window.times}};
}

/// MODEL TEXT
QJsonObject timeExploring(const QStringList& arguments) {
    Scene scene = defaultScene();
    scene.step = "explore/heatmap";
    scene.setModel(arguments.value(0));
    scene.setText(arguments.value(1));
    TimedWindow window(scene);
    const auto change = [&](const QString& what, const Edit& edit) {
        window.timeAnswer(what, [&] { window.workspace.apply(edit); });
        window.watchTransition();
    };
    for (int head = 1; head < 4; ++head)
        change("head", setControl("head", head));
    window.hover();
    window.zoom(12);
    window.hover();
    window.zoom(-12);
    window.pin();
    for (int press = 0; press < 3; ++press) {
        window.press("pin", Qt::Key_Down);
        window.watchTransition();
    }
    for (const char* view : {"stages", "links", "sentence", "vectors", "heads", "heatmap"})
        change("view", [&](Scene& edited) { edited.setStep(QString("explore/") + view); });
    // Several, since earlier runs are remembered, and count towards the peak of memory.
    for (const char* start : {"A", "One", "This"})
        change("text",
               [&](Scene& edited) { edited.setText(start + edited.text.mid(edited.text.indexOf(' '))); });
    for (const int head : {1, 2})
        change("what-if", [&](Scene& edited) { edited.whatIf.mutedHeads.insert({Kind::Decoder, 0, head}); });
    const Trace& trace = *window.workspace.slide()->traces.at(0);
    const auto tokens = std::max(trace.queries(Kind::Encoder).size(), trace.queries(Kind::Decoder).size());
    return {{"times", window.times}, {"tokens", static_cast<int>(tokens)}};
}

} // namespace attnlab::bench
