#include "tests/ui/explore/explore_support.h"
#include "ui/explore/views.h"
#include "ui/figures/faults.h"
#include "ui/inspector/inspector.h"
#include "ui/inspector/sheet.h"
#include "ui/library/languages.h"
#include "ui/library/scene_files.h"

#include <QJsonDocument>

using namespace attnlab;
using namespace attnlab::test;

namespace {

const PageSetup paperColumn{.size = {560, 720}};

void checkViewLayout(const Scene& scene, const PageSetup& setup) {
    INFO(setup.size.width() << (setup.onScreen ? " on screen " : " exported ")
                            << QJsonDocument(toJson(scene)).toJson(QJsonDocument::Compact).toStdString());
    const Slide slide = buildSlide(scene, setup);
    CHECK((layoutFaults(slide.figure) + layoutFaults(slide.navigator)).mid(0, 3).join('\n').toStdString() ==
          "");
    CHECK(slide.figure.frame.width() >= setup.size.width());
    if (setup.onScreen)
        CHECK(slide.figure.frame.height() <= setup.size.height());
    if (setup.onScreen || setup.size == paperColumn.size)
        CHECK(slide.figure.frame.width() == setup.size.width());
}

Scene withEverythingOn(Scene scene) {
    const Head head{Kind::Decoder, 1, 2};
    scene.controls = {{"kind", "decoder"}, {"layer", 1}, {"head", 2}, {"hideSpecial", true}, {"sort", 1}};
    scene.pin = Pin{0, {siteOf(head, Stage::Weights), 1, 1}};
    scene.whatIf = {.mutedHeads = {{Kind::Cross, 0, 0}, {Kind::Cross, 0, 1}},
                    .scores = {{head, 1, 1, 3}},
                    .withoutScale = true,
                    .temperature = 2};
    return scene;
}

} // namespace

TEST_CASE("Every view is laid out without faults, on screen, on a slide and in a paper column",
          "[explore][layout]") {
    const QString view = exploreViews().idOf(GENERATE(from_range(viewsOfText())));
    for (const auto& [pair, wanted, shortest] :
         {std::tuple("zh-en", Language::Chinese, "好"), {"en-fr", Language::English, "Go"}}) {
        const InLanguage scope(wanted);
        for (const QString& text :
             {QString(shortest), exampleSentences(pair).first(), exampleSentences(pair).last()}) {
            const Scene scene = sceneAt(view, text, pair);
            checkViewLayout(scene, {});
            for (const PageSetup& setup : {PageSetup{.onScreen = true}, paperColumn}) {
                checkViewLayout(scene, setup);
                checkViewLayout(withEverythingOn(scene), setup);
            }
        }
    }
}

TEST_CASE("Every stage of every architecture fits, with its inspector", "[explore][layout]") {
    Scene scene = viewAt("heatmap");
    scene.model = GENERATE("zh-en-seq2seq", "zh-en-attention", "zh-en-transformer");
    const Control stages = controlNamed(onScreen(scene), "stage");
    REQUIRE(stages.choices.size() > 10);
    for (int choice = 0; choice < stages.choices.size(); ++choice) {
        stages.set(choice)(scene);
        scene.pin = onScreen(scene).figure.grids.at(0).origin.pin(1, 2);
        CHECK(controlNamed(onScreen(scene), "stage").value == choice);
        checkViewLayout(scene, {.onScreen = true});
        checkViewLayout(scene, paperColumn);
    }
}

TEST_CASE("Every view takes every family of checkpoint", "[explore][layout][checkpoints]") {
    const QString family = GENERATE("gpt2", "bert", "t5", "llama", "bert-classifier");
    for (const Step& view : exploreViews().steps) {
        Scene scene = sceneAt(exploreViews().idOf(view), "the cat");
        scene.model = "tests/fixtures/families/" + family;
        scene.controls = {{"second", "it sat"}, {"generate", 3}};
        checkViewLayout(scene, {.onScreen = true});
    }
}

TEST_CASE("The inspector explains a cell of every matrix that the lessons draw", "[inspector][layout]") {
    int inspected = 0;
    for (const QString& step : courseStepIds()) {
        Slide slide = buildSlide(sceneAt(step));
        std::set<Stage> seen;
        for (const CellGrid& grid : slide.figure.grids) {
            if (!seen.insert(grid.origin.site.stage).second)
                continue;
            slide.scene.pin = grid.pinAt(grid.area.center());
            const auto [source, cell] = *slide.scene.pin;
            const Figure inspector = inspectorFor(slide);
            INFO(step.toStdString() << ' ' << nameOf(cell.site.stage));
            CHECK(layoutFaults(inspector).join('\n') == "");
            CHECK(textsOf(inspector).contains(
                formatOperand(slide.traces.at(source)->row(cell.site, cell.row)(cell.column))));
            ++inspected;
        }
    }
    CHECK(inspected > 10);
}
