#include "tests/ui/lectures/samples.h"
#include "tests/ui/support/window.h"
#include "ui/course/lecture_slide.h"
#include "ui/figures/faults.h"
#include "ui/window/present/presentation.h"

#include <QApplication>
#include <QInputMethodEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QSlider>
#include <QTextBrowser>

namespace attnlab::test {
namespace {

/// The real window after F5. Keys go to whichever window is active, as a clicker's do.
struct Presenting : Window {
    explicit Presenting(const Scene& scene) : Window(scene) {
        press(Qt::Key_F5);
        REQUIRE(window.presentation() != nullptr);
        awaitFocus();
    }

    Slideshow& slideshow() const { return window.presentation()->slideshow(); }
    QWidget& audience() const { return window.presentation()->audience(); }
    QWidget& console() const { return window.presentation()->console(); }
    QImage projected() const { return audience().grab().toImage(); }

    void awaitFocus() const {
        QTest::qWait(1);
        REQUIRE(QTest::qWaitForWindowActive(console().isVisible() ? &console() : &audience(), 60'000));
    }
    void key(Qt::Key key) const {
        QTest::keyClick(QGuiApplication::focusWindow(), key);
        settle();
    }
};

int textSizeOf(const Figure& figure, const QString& part) {
    const auto found = std::ranges::find(figure.marks, part + "#0", &Mark::key);
    REQUIRE(found != figure.marks.end());
    return std::get<TextMark>(found->shape).style.size;
}

} // namespace

TEST_CASE("F5 and Esc go in and out of full screen, and reset nothing", "[present]") {
    Presenting p(sceneAt("attention/query"));
    CHECK(p.audience().isFullScreen());
    CHECK(p.audience().findChild<FigureView*>("figure")->size() == p.audience().screen()->size());
    CHECK_FALSE(p.console().isVisible());
    p.key(Qt::Key_Space);
    p.key(Qt::Key_F5);
    p.key(Qt::Key_T);
    QInputMethodEvent commit;
    commit.setCommitString("我很好");
    QApplication::sendEvent(QApplication::focusWidget(), &commit);
    p.key(Qt::Key_Period);
    p.key(Qt::Key_Return);
    CHECK_FALSE(p.slideshow().blank().isValid());
    p.key(Qt::Key_Escape);
    CHECK(p.window.presentation() == nullptr);
    CHECK(p.window.isVisible());
    CHECK(p.scene().step == "attention/scores");
    CHECK(p.scene().text == "我很好.");
}

TEST_CASE("The page keys alone go through the whole course and back, whatever has the focus", "[present]") {
    Presenting p(sceneAt(courseStepIds().first()));
    p.key(Qt::Key_C);
    int presses = 0;
    for (const int direction : {1, -1}) {
        QStringList seen{p.scene().step};
        while (p.workspace.slidePlace(direction)) {
            QWidget* holder = p.audience().findChild<QLineEdit*>("sentence");
            for (QSlider* slider : p.audience().findChildren<QSlider*>())
                if (slider->isVisible() && presses % 2 == 0)
                    holder = slider;
            holder->setFocus();
            REQUIRE(holder->hasFocus());
            const Scene before = p.scene();
            p.key(direction > 0 ? Qt::Key_PageDown : Qt::Key_PageUp);
            REQUIRE(p.scene() != before);
            REQUIRE(++presses < 2000);
            if (p.scene().step != seen.last())
                seen << p.scene().step;
        }
        if (direction < 0)
            std::ranges::reverse(seen);
        CHECK(seen == courseStepIds());
    }
}

TEST_CASE("Blank, spotlight and pen change what is projected, and not the scene", "[present]") {
    Presenting p(sceneAt("attention/softmax"));
    const Scene scene = p.scene();
    auto* figure = p.audience().findChild<FigureView*>("figure");
    const QPoint corner = figure->toWidget({12, 300}).toPoint();
    p.key(Qt::Key_Period);
    CHECK(p.projected().pixelColor(corner) == Qt::black);
    p.key(Qt::Key_PageDown);
    CHECK(p.projected().pixelColor(corner) == Qt::white);

    p.key(Qt::Key_S);
    CHECK(p.projected().pixelColor(corner).lightness() < 140);
    QTest::mouseMove(p.audience().windowHandle(), corner);
    CHECK(p.projected().pixelColor(corner) == Qt::white);

    p.key(Qt::Key_P);
    QTest::mousePress(p.audience().windowHandle(), Qt::LeftButton, {}, corner - QPoint(0, 30));
    QTest::mouseMove(p.audience().windowHandle(), corner + QPoint(0, 30));
    QTest::mouseRelease(p.audience().windowHandle(), Qt::LeftButton, {}, corner + QPoint(0, 30));
    CHECK(p.projected().pixelColor(corner) == lightTheme().positive);
    CHECK(p.scene() == scene);
    p.key(Qt::Key_PageDown);
    CHECK(p.slideshow().strokes().isEmpty());
    p.key(Qt::Key_PageUp);
    CHECK(p.slideshow().strokes().size() == 1);
    p.key(Qt::Key_E);
    CHECK(p.slideshow().strokes().isEmpty());
}

TEST_CASE("The overview jumps to any step, and Esc closes a sheet before it leaves", "[present]") {
    Presenting p(sceneAt("attention/query"));
    p.key(Qt::Key_Question);
    CHECK(p.audience().findChild<QWidget*>("keySheet")->isVisible());
    p.key(Qt::Key_Escape);
    REQUIRE(p.window.presentation() != nullptr);
    p.key(Qt::Key_O);
    CHECK(p.audience().findChild<QWidget*>("overviewSheet")->findChild<QListWidget*>()->count() ==
          courseStepIds().size());
    p.key(Qt::Key_Right);
    p.key(Qt::Key_Return);
    CHECK(p.scene().step == "attention/scores");
    p.key(Qt::Key_End);
    CHECK(p.scene().step == courseStepIds().last());
}

TEST_CASE("Auto-play runs a lecture to its end, and a key stops it", "[present]") {
    Presenting p(sceneAt("attention/query"));
    p.workspace.openLecture(readLecture(versionOneLecture));
    p.workspace.showLectureSlide(0);
    p.key(Qt::Key_A);
    CHECK(p.slideshow().isAutoPlaying());
    p.key(Qt::Key_PageDown);
    CHECK_FALSE(p.slideshow().isAutoPlaying());
    for (int i = 0; i < 5; ++i)
        p.key(Qt::Key_BracketRight);
    CHECK(p.slideshow().secondsPerStep() == 1);
    p.key(Qt::Key_A);
    REQUIRE(QTest::qWaitFor([&] { return !p.slideshow().isAutoPlaying(); }, 120'000));
    CHECK(p.workspace.position() == 2);
}

TEST_CASE("Larger text is for the hall only", "[present]") {
    Presenting p(sceneAt("attention/softmax"));
    p.key(Qt::Key_Plus);
    p.key(Qt::Key_Plus);
    CHECK(textSizeOf(p.slide().figure, "caption") == 29);
    p.key(Qt::Key_Escape);
    p.settle();
    CHECK(textSizeOf(p.slide().figure, "caption") == textSize::caption);
    Slideshow(p.workspace).changeTextSize(0);
}

TEST_CASE("Text of any size overlaps nothing", "[present]") {
    for (const QString& step : courseStepIds()) {
        const Slide usual = buildSlide(sceneAt(step));
        const Slide larger = buildSlide(sceneAt(step), {.textScale = 1.5});
        INFO(step.toStdString());
        CHECK(textSizeOf(larger.figure, "caption") > textSizeOf(usual.figure, "caption"));
        CHECK(layoutFaults(larger.figure).join('\n').toStdString() == "");
    }
}

TEST_CASE("On a laptop with a projector", "[.][with-two-screens]") {
    REQUIRE(QGuiApplication::screens().size() == 2);
    QScreen* laptop = QGuiApplication::primaryScreen();
    QScreen* projector = QGuiApplication::screens().last();
    Presenting p(sceneAt("attention/query"));
    const auto checkPlaces = [&](const QScreen* audience, const QScreen* console) {
        p.awaitFocus();
        CHECK(p.audience().geometry() == audience->geometry());
        CHECK(p.console().isVisible() == (console != nullptr));
        if (console)
            CHECK(p.console().geometry() == console->geometry());
    };
    checkPlaces(projector, laptop);
    p.workspace.openLecture(readLecture(versionOneLecture));
    p.workspace.showLectureSlide(0);
    p.settle();
    CHECK(p.console().findChild<QTextBrowser*>("speakerNotes")->toPlainText().startsWith("Ask who"));
    const QWidget* next = p.console().findChild<QWidget*>("upNext");
    CHECK(QTest::qWaitFor([&] { return next->accessibleName() == stepNamed("attention/question").title; },
                          60'000));

    p.key(Qt::Key_PageDown);
    CHECK(p.console().findChild<QLabel*>("answer")->text().contains(p.slide().answer));
    CHECK_FALSE(p.scene().answerRevealed);
    p.key(Qt::Key_C);
    emit p.workspace.failed("For the lecturer’s eyes");
    QTest::qWait(1);
    CHECK(p.audience().findChild<FigureView*>("figure")->size() == projector->size());
    p.key(Qt::Key_B);
    CHECK(p.projected().pixelColor(5, 5) == Qt::black);
    CHECK(p.console().findChild<QLabel*>("status")->text().contains("blank"));
    p.key(Qt::Key_B);
    p.key(Qt::Key_X);
    checkPlaces(laptop, projector);
    p.key(Qt::Key_X);
    checkPlaces(projector, laptop);

    p.slideshow().draw({100, 100}, true);
    const Scene before = p.scene();
    emit qApp->screenRemoved(projector);
    checkPlaces(laptop, nullptr);
    CHECK(p.scene() == before);
    CHECK(p.slideshow().strokes().size() == 1);
    emit qApp->screenAdded(projector);
    checkPlaces(projector, laptop);
    p.key(Qt::Key_PageDown);
    CHECK(p.scene().answerRevealed);
}

TEST_CASE("With two screens the audience gets the figure and the lecturer the console", "[present]") {
    const Scratch folder;
    const QString screens = folder.write("screens.json", R"({"windowFrameMargins": false, "screens": [
        {"name": "laptop", "x": 0, "y": 0, "width": 1366, "height": 768, "logicalDpi": 96, "logicalBaseDpi": 96},
        {"name": "projector", "x": 1366, "y": 0, "width": 1024, "height": 768, "logicalDpi": 96, "logicalBaseDpi": 96}]})");
    QProcess test;
    startHiddenTest(test, "[with-two-screens]", "ATTNLAB_TEST_PLATFORM", "offscreen:configfile=" + screens);
    REQUIRE(test.waitForFinished(600'000));
    CHECK_THAT(test.readAll().toStdString(), Catch::Contains("All tests passed"));
}

} // namespace attnlab::test
