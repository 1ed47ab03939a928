#include "tests/ui/support/lecturing.h"
#include "ui/course/lecture_file.h"

#include <QApplication>
#include <QListWidget>
#include <QPushButton>
#include <QSlider>

namespace attnlab::test {
namespace {

const QString preparedSentence = "我喜欢吃洋葱。";

QList<Scene> threeSlides() {
    return {sceneAt("attention/softmax"), sceneAt("attention/query"), sceneAt("attention/context")};
}

bool isMarkedChanged(const Window& ui, int row) {
    return ui.find<QListWidget>("slides")->item(row)->text().contains("changed");
}

void typeInHall(const Window& ui, const char* keys) {
    pressInHall(ui, Qt::Key_T);
    QTest::keyClicks(QApplication::focusWidget(), keys);
    pressInHall(ui, Qt::Key_Return);
}

} // namespace

TEST_CASE("An edited slide is marked, and Save keeps what is on screen", "[window][keeping]") {
    Lecturing ui(threeSlides());
    ui.typeSentence("我很好。");
    CHECK(isMarkedChanged(ui, 0));
    CHECK(ui.window.isWindowModified());
    ui.typeSentence(preparedSentence);
    ui.typeSentence(QString("好").repeated(100));
    CHECK_FALSE(isMarkedChanged(ui, 0));
    CHECK_FALSE(ui.window.isWindowModified());

    ui.typeSentence("我很好。");
    ui.press(Qt::Key_S, Qt::ControlModifier);
    CHECK(ui.onFile(0).text == "我很好。");
    CHECK(ui.message().startsWith("Saved"));
    CHECK_FALSE(isMarkedChanged(ui, 0));
    CHECK_FALSE(ui.window.isWindowModified());
}

TEST_CASE("However an edited slide is left, it keeps the edit, and says so", "[window][keeping]") {
    Lecturing ui(threeSlides());
    ui.typeSentence("我很好。");
    SECTION("Next") {
        ui.press(Qt::Key_PageDown);
    }
    SECTION("another thumbnail") {
        ui.clickSlide(2);
    }
    SECTION("its own thumbnail") {
        ui.clickSlide(0);
    }
    SECTION("a tab") {
        ui.click("sandbox");
    }
    CHECK(ui.message() == "Slide 1 keeps your changes.");
    ui.clickSlide(0);
    CHECK(ui.scene().text == "我很好。");
    CHECK(ui.window.isWindowModified());
    while (ui.workspace.canUndo())
        ui.workspace.undo();
    CHECK_FALSE(ui.window.isWindowModified());
}

TEST_CASE("A sentence that is still being typed goes to the slide that it was typed on",
          "[window][keeping]") {
    Lecturing ui(threeSlides());
    ui.press(Qt::Key_L, Qt::ControlModifier);
    QTest::keyClicks(ui.find("sentence"), "hello");
    SECTION("Save at once") {
        ui.press(Qt::Key_S, Qt::ControlModifier);
    }
    SECTION("another slide at once") {
        ui.clickSlide(1);
        ui.press(Qt::Key_S, Qt::ControlModifier);
    }
    CHECK(ui.onFile(0).text == "hello");
    CHECK(ui.onFile(1).text == preparedSentence);
}

TEST_CASE("Quitting asks about an edited slide", "[window][keeping]") {
    Lecturing ui(threeSlides());
    ui.typeSentence("我很好。");
    const Answering answering("Save");
    CHECK(ui.window.close());
    CHECK(ui.onFile(0).text == "我很好。");
}

TEST_CASE("Add slide takes the edit, and leaves the slide that it was made on", "[window][keeping]") {
    Lecturing ui(threeSlides());
    ui.typeSentence("我很好。");
    ui.click("addSlide");
    ui.press(Qt::Key_S, Qt::ControlModifier);
    CHECK(ui.onFile(0).text == preparedSentence);
    CHECK(ui.onFile(1).text == "我很好。");
}

TEST_CASE("Going through a lecture, and a student's sentence, rewrite nothing", "[window][keeping]") {
    Scene repeat = sceneAt("attention/repeat");
    repeat.controls[enteredByNext] = true;
    Lecturing ui({repeat, sceneAt("attention/question"), sceneAt("attention/query")});
    ui.press(Qt::Key_PageDown);
    ui.click("play");
    REQUIRE(QTest::qWaitFor([&] { return ui.slide().walkedSlider()->value.toInt() >= 2; }, 60'000));
    while (ui.workspace.slidePlace(1))
        ui.press(Qt::Key_PageDown);
    ui.press(Qt::Key_F5);
    typeInHall(ui, "hello");
    REQUIRE(ui.scene().text == "hello");
    pressInHall(ui, Qt::Key_Escape);
    CHECK_FALSE(ui.window.isWindowModified());
    ui.clickSlide(1);
    CHECK_FALSE(ui.window.isWindowModified());

    ui.press(Qt::Key_PageDown);
    REQUIRE(ui.scene().answerRevealed);
    ui.typeSentence("我很好。");
    CHECK(ui.window.lectureDocument().save());
    CHECK(ui.onFile(1).text == "我很好。");
    CHECK_FALSE(ui.onFile(1).answerRevealed);
}

TEST_CASE("A lecture that was left for a question goes on afterwards", "[window][keeping]") {
    Lecturing ui(threeSlides());
    ui.clickSlide(1);
    CHECK_FALSE(ui.find("resumeLecture")->isVisible());
    ui.click("explore");
    ui.typeSentence("我很好。");
    CHECK(ui.find<QPushButton>("resumeLecture")->text() == "Back to slide 2");
    ui.click(GENERATE("lessons", "resumeLecture"));
    CHECK(ui.scene().text == preparedSentence);
    ui.press(Qt::Key_PageDown);
    CHECK(ui.scene().step == "attention/context");
    CHECK_FALSE(ui.window.isWindowModified());
}

TEST_CASE("While presenting, Undo stays on the slide", "[window][keeping]") {
    Lecturing ui(threeSlides());
    ui.clickSlide(2);
    ui.click("addSlide");
    ui.press(Qt::Key_F5, Qt::ShiftModifier);
    typeInHall(ui, "hello");
    for (int press = 0; press < 4; ++press)
        pressInHall(ui, Qt::Key_Z, Qt::ControlModifier);
    CHECK(ui.scene().text == preparedSentence);
    CHECK(ui.workspace.position() == 0);
    CHECK(ui.workspace.lecture().size() == 4);
}

TEST_CASE("Reset returns to the slide as it was saved", "[window][keeping]") {
    Scene pinned = sceneAt("explore/heatmap");
    pinned.model = "zh-en-transformer";
    pinned.pin = Pin{0, {{Kind::Cross, Stage::Weights}, 1, 2}};
    Lecturing ui({pinned});
    CHECK_FALSE(ui.find("reset")->isEnabled());
    ui.press(Qt::Key_F5);
    typeInHall(ui, "hello");
    for (int press = 0; press < 2; ++press) {
        pressInHall(ui, Qt::Key_R, Qt::ControlModifier);
        CHECK(ui.scene() == pinned);
    }
}

TEST_CASE("Ctrl+D changes the theme wherever the focus is, and keeps the selection", "[window][keeping]") {
    Lecturing ui(threeSlides());
    ui.clickSlide(1);
    ui.click("sandbox");
    ui.find(GENERATE("figure", "slides", "slideTitle"))->setFocus();
    ui.press(Qt::Key_D, Qt::ControlModifier);
    CHECK(ui.workspace.theme().dark);
    ui.click("replaceSlide");
    CHECK(ui.workspace.lecture().slides[1].scene().chapter() == "sandbox");
    CHECK(ui.workspace.lecture().slides[2].scene().step == "attention/context");
}

TEST_CASE("An added build-up starts at its first word unless the slider was moved", "[window][keeping]") {
    const Window ui(sceneAt("attention/repeat"));
    REQUIRE(ui.slide().walkedSlider()->value.toInt() > 0);
    const int moved = GENERATE(0, 2);
    if (moved > 0)
        ui.find<QSlider>(ui.slide().walkedSlider()->name)->setValue(moved);
    ui.settle();
    ui.click("addSlide");
    ui.press(Qt::Key_F5, Qt::ShiftModifier);
    CHECK(ui.slide().walkedSlider()->value.toInt() == moved);
}

TEST_CASE("A file that was changed elsewhere is not overwritten unasked", "[window][keeping]") {
    Lecturing ui(threeSlides());
    ui.click("addSlide");
    ui.press(Qt::Key_S, Qt::ControlModifier);
    Lecture theirs = readLecture(ui.path);
    theirs.title = "Theirs";
    writeLecture(theirs, ui.path);
    ui.click("addSlide");
    const QString button = GENERATE("Cancel", "Overwrite", "another name");
    const Answering answering(button);
    if (button == "another name")
        answerFileDialog(ui.folder.filePath("mine.attnlab"));
    CHECK(ui.window.lectureDocument().save() == (button != "Cancel"));
    CHECK(answering.question.contains("changed elsewhere"));
    CHECK((readLecture(ui.path) == theirs) == (button != "Overwrite"));
    if (button != "Cancel")
        CHECK(readLecture(ui.window.lectureDocument().path()).size() == 5);
}

} // namespace attnlab::test
