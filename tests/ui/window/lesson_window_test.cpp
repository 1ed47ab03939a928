#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/export/picture.h"
#include "ui/library/scene_files.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("Next walks through the output word by word, and Back restores what was shown", "[window]") {
    const Window ui(sceneAt("attention/word", "你好"));
    ui.typeSentence("我喜欢吃洋葱。");
    ui.click("equal");
    const Scene left = ui.scene();
    ui.click("next");
    const std::vector<Token> written = ui.slide().traces[0]->written();
    REQUIRE(ui.slide().traces[0]->output() == "i like to eat onions.");
    for (const Token& word : written) {
        CHECK(ui.scene().step == "attention/repeat");
        const bool finished = &word == &written.back();
        CHECK(ui.slide().caption.contains(finished ? "Nobody told it" : "“" + labelOf(word) + "”"));
        ui.press(Qt::Key_Space);
    }
    CHECK(ui.scene().step == "attention/order");
    for (std::size_t press = 0; press <= written.size(); ++press)
        ui.press(Qt::Key_PageUp);
    CHECK(ui.scene() == left);
}

TEST_CASE("Page keys step whatever has the focus, and none is lost while a slide is made", "[window]") {
    const Window ui(sceneAt("attention/states"));
    ui.find("sentence")->setFocus();
    ui.press(Qt::Key_PageDown);
    ui.find("sentence.word")->setFocus();
    for (int press = 0; press < 3; ++press)
        QTest::keyClick(ui.window.windowHandle(), Qt::Key_PageDown);
    ui.settle();
    CHECK(ui.scene().step == "attention/context");
}

TEST_CASE("Nothing steps or runs while an input method composes", "[window]") {
    const Window ui(sceneAt("attention/states"));
    const Scene before = ui.scene();
    ui.find("sentence")->setFocus();
    QInputMethodEvent composing("wo xi", {});
    QApplication::sendEvent(ui.find("sentence"), &composing);
    ui.press(Qt::Key_PageDown);
    CHECK(ui.scene() == before);
}

TEST_CASE("A question is answered at the next key press", "[window]") {
    const Window ui(sceneAt("attention/question"));
    CHECK_FALSE(ui.slide().caption.contains("mean"));
    ui.press(Qt::Key_Right);
    CHECK(ui.slide().caption.contains("mean"));
}

TEST_CASE("Dragging a score reruns the model, and undoes as one step", "[window]") {
    const Window ui(sceneAt("attention/softmax"));
    const auto firstWeight = [&] { return ui.slide().numbers->values(0, 0); };
    const float before = firstWeight();
    const auto& hotspots = ui.slide().figure.hotspots;
    const QRectF track =
        std::ranges::find_if(hotspots, [](const Hotspot& h) { return h.drag && h.area.height() > 80; })->area;
    ui.drag(track.center(), topOf(track));
    CHECK(firstWeight() > 0.8F);
    CHECK(textsOf(ui.slide().figure).contains("changed, not retrained"));
    ui.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(firstWeight() == before);
    ui.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    CHECK(firstWeight() > 0.8F);
    ui.click("reset");
    CHECK(firstWeight() == before);
}

TEST_CASE("A bad sentence gets a message, and the lecture goes on", "[window]") {
    const Window ui(sceneAt("attention/scores"));
    ui.typeSentence("");
    CHECK(ui.message().contains("empty"));
    ui.typeSentence(QString("好").repeated(100));
    CHECK(ui.message().contains("64"));
    ui.press(Qt::Key_PageDown);
    CHECK(ui.slide().scene == [] {
        Scene scene = sceneAt("attention/softmax");
        scene.controls[enteredByNext] = true;
        return scene;
    }());
    ui.typeSentence("我喜欢魑");
    CHECK(textsOf(ui.slide().figure).join(' ').contains("“魑”"));
}

TEST_CASE("A sentence in the other language gets an offer to switch", "[window]") {
    const Window ui(sceneAt("attention/context"));
    ui.typeSentence("I am a student");
    ui.click("remedy");
    CHECK(ui.slide().traces[0]->output() == "je suis étudiant.");
    CHECK(ui.message().isEmpty());
}

TEST_CASE("The language switches live", "[window]") {
    const InLanguage restore(Language::English);
    const Window ui(sceneAt("attention/context"));
    ui.click("language");
    CHECK(ui.slide().title == "上下文向量：编码器各隐状态的加权和");
    CHECK(ui.find<QPushButton>("next")->text() == "下一步 ›");
    ui.press(Qt::Key_PageDown);
    CHECK(ui.scene().step == "attention/word");
}

TEST_CASE("What is exported and copied is what is on screen, pin included", "[window]") {
    const Window ui(sceneAt("attention/context"));
    ui.click("explore");
    // Only the screen's footer has hints on what to click.
    const auto aboveFooter = [](const QImage& image) {
        return image.convertToFormat(QImage::Format_RGB32).copy(0, 0, image.width(), image.height() - 48);
    };
    const QImage unpinned = aboveFooter(toImage(ui.slide().figure));
    const CellGrid grid = ui.slide().figure.grids[0];
    ui.moveTo(grid.cell(0, 5).center());
    CHECK(ui.find<FigureView>("figure")->hovered() == grid.origin.pin(0, 5));
    ui.clickAt(grid.cell(0, 5).center());
    CHECK(ui.scene().pin == grid.origin.pin(0, 5));
    const QImage shown = aboveFooter(toImage(ui.slide().figure));
    CHECK(shown != unpinned);

    const Scratch folder;
    QSignalSpy done(&ui.workspace, &Workspace::informed);
    ui.press(Qt::Key_C, Qt::ControlModifier);
    REQUIRE((done.size() == 1 || done.wait(60'000)));
    CHECK(aboveFooter(QGuiApplication::clipboard()->image()) == shown);
    ui.press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    runAttnlab({"export", "--scene", folder.write("s.json", QGuiApplication::clipboard()->text().toUtf8()),
                "-o", folder.filePath("cli.png")});
    CHECK(aboveFooter(QImage(folder.filePath("cli.png"))) == shown);
    answerFileDialog(folder.filePath("menu.png"));
    ui.find<QAction>("export png")->trigger();
    REQUIRE(done.wait(60'000));
    CHECK(aboveFooter(QImage(folder.filePath("menu.png"))) == shown);
}

TEST_CASE("The export dialog writes the size and finish chosen in it", "[window]") {
    const Window ui(sceneAt("explore/heatmap"));
    ui.find<QAction>("export dialog")->trigger();
    QTest::keyClick(ui.find<QComboBox>("preset"), Qt::Key_Down);
    ui.find<QCheckBox>("transparent")->click();
    REQUIRE(QTest::qWaitFor([&] { return ui.find<QLabel>("size")->text().contains("85 ×"); }, 60'000));
    const Scratch folder;
    QSignalSpy done(&ui.workspace, &Workspace::informed);
    answerFileDialog(folder.filePath("column.png"));
    ui.find<QPushButton>("save")->click();
    REQUIRE((done.size() == 1 || done.wait(60'000)));
    const QImage image(folder.filePath("column.png"));
    CHECK(image.width() == 1004);
    CHECK(image.pixelColor(0, 0).alpha() == 0);
}
