#include "tests/ui/support/lecturing.h"
#include "ui/library/choices.h"
#include "ui/library/imports.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSlider>

#include <set>

namespace attnlab::test {
namespace {

Scene englishSceneAt(const QString& step, const QString& text, const QString& model = "en-fr-transformer") {
    Scene scene = sceneAt(step, text, "en-fr");
    scene.model = model;
    return scene;
}

void chooseModel(const Window& ui, const QString& title) {
    QMenu* menu = ui.find<QPushButton>("model")->menu();
    emit menu->aboutToShow();
    const QList<QAction*> actions = menu->actions();
    const auto found = std::ranges::find(actions, title, &QAction::text);
    REQUIRE(found != actions.end());
    (*found)->trigger();
    ui.settle();
}

} // namespace

TEST_CASE("A control of the last model's figure doesn't reach the next model", "[window]") {
    Scene scene = sceneAt("explore/rollout");
    scene.setModel("zh-en-transformer");
    Window ui(scene);
    auto* slider = ui.find<QSlider>("layer");
    slider->setValue(0);
    ui.settle();
    ui.workspace.apply([](Scene& next) { attnlab::chooseModel(next, "zh-en-pocket"); });
    slider->setValue(1); // The pocket model has one layer.
    ui.settle();
    CHECK(ui.message() == "");
    CHECK(ui.slide().title.endsWith("rollout to layer 0"));
}

TEST_CASE("A control of an import doesn't reach another file of the same name", "[window]") {
    const Scratch folder;
    Window ui(sceneAt("explore/heatmap"));
    ui.workspace.apply(
        importAttention(folder.write("mine.json", R"({"a": [[1, 0], [0, 1]], "b": [[0, 1], [1, 0]]})")));
    ui.settle();
    auto* arrays = ui.find<QComboBox>("array");
    ui.workspace.apply(importAttention(folder.write("mine.json", R"({"c": [[0.25, 0.75], [0.5, 0.5]]})")));
    emit arrays->activated(1);
    ui.settle();
    CHECK(textsOf(ui.slide().figure).contains("0.75"));
}

TEST_CASE("Shift+Enter types a line break", "[window][keeping]") {
    const Window ui(englishSceneAt("explore/heatmap", "hello"));
    ui.press(Qt::Key_L, Qt::ControlModifier);
    ui.press(Qt::Key_A);
    ui.press(Qt::Key_Return, Qt::ShiftModifier);
    ui.press(Qt::Key_B);
    ui.press(Qt::Key_Return);
    CHECK(ui.scene().text == "a\nb");
    CHECK(ui.find<QLineEdit>("sentence")->text() == "a↵b");
}

TEST_CASE("The highlighted entry of a drop-down list can be read", "[window][keeping]") {
    Window ui(sceneAt("explore/heatmap"));
    ui.workspace.setTheme(GENERATE(true, false) ? darkTheme() : lightTheme());
    ui.settle();
    QComboBox box(&ui.window);
    box.addItems({"WWWWWWWW", "other"});
    box.show();
    box.showPopup();
    QAbstractItemView* list = box.view();
    const QRect entry = list->visualRect(list->currentIndex()).adjusted(3, 3, -3, -3);
    const QImage image = list->viewport()->grab(entry).toImage();
    std::set<int> lightness;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            lightness.insert(qGray(image.pixel(x, y)));
    CHECK(*lightness.rbegin() - *lightness.begin() > 100);
    box.hidePopup();
}

TEST_CASE("A pin stays on its tokens while the rest of the sentence is edited", "[window][keeping]") {
    Scene scene = englishSceneAt("explore/heatmap", "the dog is very tired.");
    scene.controls["kind"] = "encoder";
    scene.pin = Pin{0, {{Kind::Encoder, Stage::Weights}, 2, 1}};
    const Window ui(scene);
    const auto pinnedWords = [&] {
        const std::optional<Pin> pin = ui.slide().scene.pin;
        const std::vector<Token>& tokens = ui.slide().traces[0]->queries(Kind::Encoder);
        return pin ? tokens[pin->cell.row].text + ' ' + tokens[pin->cell.column].text : "none";
    };
    REQUIRE(pinnedWords() == "is dog");
    ui.typeSentence("the dog is very big.");
    CHECK(pinnedWords() == "is dog");
    ui.typeSentence("the old black dog is very big.");
    CHECK(pinnedWords() == "is dog");
    ui.typeSentence("the old black cat is very big.");
    CHECK(pinnedWords() == "none");
    ui.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(pinnedWords() == "is dog");
}

TEST_CASE("In a lesson the picker names a checkpoint that is shown, and changes it", "[window][keeping]") {
    const QString checkpoint = "tests/fixtures/families/gpt2";
    Window ui(englishSceneAt("multi-head/patterns", "the cat", checkpoint));
    const auto label = [&] { return ui.find<QPushButton>("model")->text(); };
    CHECK(label().contains("gpt2"));
    chooseModel(ui, "English → French");
    CHECK(ui.scene().model == "en-fr-transformer");
    CHECK(label().contains("English → French"));
    chooseModel(ui, checkpoint);
    CHECK(ui.scene().step == "multi-head/patterns");
    CHECK(label().contains("gpt2"));
    ui.workspace.apply([](Scene& scene) { scene.setStep("attention/query"); });
    ui.settle();
    CHECK(label().contains("English → French"));
}

TEST_CASE("A slide whose model is missing offers the bundled one", "[window][keeping]") {
    const Lecturing ui({englishSceneAt("explore/heatmap", "the cat", "/nowhere/checkpoint")});
    CHECK(ui.message().contains("/nowhere/checkpoint"));
    ui.click("remedy");
    CHECK(ui.slide().traces.at(0)->model()->info().name == "en-fr-transformer");
    CHECK(ui.workspace.position() == 0);
}

TEST_CASE("At 1024 × 768 the sentence and the figure get the room", "[window][keeping]") {
    Lecturing ui(
        {englishSceneAt("explore/heatmap", "the cat", QDir("tests/fixtures/families/gpt2").absolutePath())});
    ui.window.resize(1024, 768);
    ui.settle();
    CHECK(ui.find<QPushButton>("model")->text() == "gpt2 ▾");
    CHECK(ui.find("sentence")->width() >= 400);
    CHECK(ui.find("figure")->width() >= 700);
    ui.click("showLecture");
    CHECK(ui.find("navigator")->isVisible());
    ui.click("addSlide");
    CHECK(ui.find("navigator")->isVisible());
    CHECK(ui.find("figure")->width() >= 700);
}

TEST_CASE("A long slider takes twelve presses at most, and one key skips it", "[window][keeping]") {
    Scene scene;
    for (const QString& step : courseStepIds()) {
        scene = sceneAt(step, QString("我喜欢吃洋葱，").repeated(5));
        if (step.startsWith("seq2seq/") && buildSlide(scene).walkedSlider())
            break;
    }
    scene.controls[enteredByNext] = true;
    const Window ui(scene);
    const Control slider = *ui.slide().walkedSlider();
    REQUIRE(slider.high - slider.low > 24);
    QList<double> stops;
    for (; ui.scene().step == scene.step; ui.press(Qt::Key_PageDown))
        stops << ui.slide().walkedSlider()->value.toDouble();
    const QString after = ui.scene().step;
    CHECK(stops.size() == 12);
    CHECK(stops.first() == slider.low);
    CHECK(stops.last() == slider.high);
    while (!stops.isEmpty()) {
        ui.press(Qt::Key_PageUp);
        CHECK(ui.slide().walkedSlider()->value.toDouble() == stops.takeLast());
    }
    ui.press(Qt::Key_PageDown, Qt::ControlModifier);
    CHECK(ui.scene().step == after);
    ui.press(Qt::Key_F5);
    pressInHall(ui, Qt::Key_PageUp, Qt::ControlModifier);
    CHECK(ui.scene().step == scene.step);
}

} // namespace attnlab::test
