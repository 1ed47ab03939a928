#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/window/import/open_file.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>

namespace attnlab::test {

TEST_CASE("a model's folder opens through the loading dialog, in Explore", "[workspace]") {
    Window ui(sceneAt("attention/context"));
    openFile(ui.workspace, "tests/fixtures/families/gpt2");
    QCoreApplication::sendPostedEvents(&ui.window, QEvent::MetaCall);
    CHECK(ui.find("openModel")->isVisible());
    REQUIRE(QTest::qWaitFor([&] { return ui.scene().chapter() == "explore"; }, 60'000));
    CHECK(ui.scene().model == QDir("tests/fixtures/families/gpt2").absolutePath());
}

TEST_CASE("a single figure is exported with the lecturer's own title", "[workspace]") {
    Window ui(sceneAt("attention/context"));
    LectureSlide slide(ui.scene());
    slide.setTitle("Onions at last");
    ui.workspace.editLecture({.slides = {slide}}, 0);
    ui.settle();
    QClipboard* clipboard = QGuiApplication::clipboard();
    clipboard->clear();
    ui.press(Qt::Key_C, Qt::ControlModifier);
    REQUIRE(QTest::qWaitFor([&] { return !clipboard->image().isNull(); }, 60'000));
    CHECK(clipboard->mimeData()->data("image/svg+xml").contains("Onions at last"));
}

TEST_CASE("the figure that a bad sentence leaves up follows a change of theme made meanwhile",
          "[workspace]") {
    Window ui(sceneAt("attention/context"));
    const Scene good = ui.scene();
    ui.workspace.apply([](Scene& scene) { scene.setText(QString(5000, u'我')); });
    ui.workspace.setTheme(darkTheme());
    ui.settle();
    CHECK(ui.scene() == good);
    CHECK(ui.slide().figure.theme().dark);
    CHECK(!ui.message().isEmpty());
}

TEST_CASE("a click on a head of the last model does nothing to the next", "[workspace]") {
    Window ui(sceneAt("explore/heatmap", "the cat"));
    ui.workspace.apply([](Scene& scene) { scene.setModel("zh-en-transformer"); });
    ui.settle();
    const QPointF lastHead = ui.slide().navigator.hotspots.back().area.center();
    ui.workspace.apply([](Scene& scene) { scene.setModel("tests/fixtures/families/bert"); });
    const Scene before = ui.scene();
    ui.clickAt(lastHead, "navigator");
    CHECK(ui.scene() == before);
    CHECK(ui.message().isEmpty());
}

TEST_CASE("an open menu closes when the next slide has nothing for it", "[workspace]") {
    Window ui(sceneAt("explore/heatmap"));
    ui.workspace.apply([](Scene& scene) { scene.setModel("zh-en-transformer"); });
    ui.settle();
    QMenu* menu = ui.find<QPushButton>("display")->menu();
    menu->popup({});
    REQUIRE(menu->isVisible());
    ui.workspace.apply([](Scene& scene) { scene.setStep("attention/context"); });
    ui.settle();
    CHECK(!menu->isVisible());
}

TEST_CASE("the smallest window still has room for the figure", "[workspace]") {
    Window ui(sceneAt("attention/context", "not Chinese"));
    ui.press(Qt::Key_F2);
    ui.window.resize(1, 1);
    ui.settle();
    CHECK(ui.find("figure")->height() > 100);
}

} // namespace attnlab::test
