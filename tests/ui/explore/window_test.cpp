#include "tests/ui/explore/explore_support.h"
#include "tests/ui/support/window.h"
#include "ui/figures/faults.h"
#include "ui/inspector/sheet.h"
#include "ui/inspector/trail.h"
#include "ui/library/languages.h"

#include <QApplication>
#include <QMenu>
#include <QPushButton>
#include <QWheelEvent>

using namespace attnlab;
using namespace attnlab::test;

namespace {

void turnWheel(const Window& window, QPointF point, int notches) {
    auto* figure = window.find<FigureView>("figure");
    const QPointF place = figure->toWidget(point);
    QWheelEvent event(place, figure->mapToGlobal(place), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                      false);
    QApplication::sendEvent(figure, &event);
    window.settle();
}

void chooseFromMenu(const Window& window, const QString& button, const QString& label) {
    QMenu* menu = window.find<QPushButton>(button)->menu();
    emit menu->aboutToShow();
    const QList<QAction*> actions = menu->actions();
    const auto action = std::ranges::find(actions, label, &QAction::text);
    REQUIRE(action != actions.end());
    (*action)->trigger();
    window.settle();
}

} // namespace

TEST_CASE("The wheel zooms, a drag pans, and the view follows the arrow keys", "[explore][window]") {
    Scene scene = viewAt("heatmap", {{"kind", "encoder"}});
    scene.text = exampleSentences("zh-en").last();
    const Window window(scene);
    const auto grid = [&] { return window.slide().figure.grids.at(0); };
    const int all = grid().rows.count;
    turnWheel(window, grid().cell(0, 0).center(), 4);
    REQUIRE(grid().rows.count < all / 2);
    CHECK(grid().rows.first == 0);

    window.drag(grid().cell(3, 3).center(), grid().cell(1, 0).center());
    CHECK(grid().rows.first == 2);
    CHECK(grid().columns.first == 3);
    CHECK_FALSE(window.scene().pin);

    const int last = grid().rows.last();
    window.clickAt(grid().cell(last, 4).center());
    window.press(Qt::Key_Down);
    CHECK(window.scene().pin->cell == Cell{{Kind::Encoder, Stage::Weights}, last + 1, 4});
    CHECK(grid().rows.last() == last + 1);
    window.click("Zoom out");
    CHECK(grid().rows.count == all);
}

TEST_CASE("The selection follows the user from view to view and head to head", "[explore][window]") {
    const Window window(viewAt("stages"));
    window.clickAt(window.slide().figure.grids.at(2).cell(2, 1).center());
    window.click("explore/sentence");
    window.clickAt(hotspotTipped(window.slide().navigator, "layer 1, head 3").area.center(), "navigator");
    const Cell cell{{Kind::Cross, Stage::Weights, 1, 3}, 2, 1};
    CHECK(window.scene().pin->cell == cell);
    CHECK(window.slide().caption.contains(formatPercent(window.slide().traces[0]->matrix(cell.site)(2, 1))));
}

TEST_CASE("A what-if from the menu is undone and redone", "[explore][window]") {
    const Window window(viewAt("stages"));
    chooseFromMenu(window, "what if", "Mute layer 0, head 0");
    CHECK(window.slide().traces[0]->matrix({Kind::Cross, Stage::HeadOutput}).isZero());
    window.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK_FALSE(window.slide().traces[0]->matrix({Kind::Cross, Stage::HeadOutput}).isZero());
    window.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    CHECK(window.scene().whatIf.mutedHeads.size() == 1);
}

TEST_CASE("In a lesson, a pinned cell opens the inspector", "[explore][inspector][window]") {
    const Window window(sceneAt("attention/context"));
    CHECK_FALSE(window.find("inspector")->isVisible());
    const Figure figure = window.slide().figure;
    const auto grid = std::ranges::find_if(figure.grids, [&](const CellGrid& each) {
        return each.origin.site.stage == Stage::State || each.origin.site.stage == Stage::Key;
    });
    REQUIRE(grid != figure.grids.end());
    window.clickAt(grid->cell(grid->rows.first, 3).center());
    REQUIRE(window.find("inspector")->isVisible());
    const auto [source, cell] = *window.scene().pin;
    CHECK(textsOf(window.slide().inspector)
              .contains(formatOperand(window.slide().traces[source]->matrix(cell.site)(cell.row, 3))));
    window.clickAt(hotspotTipped(window.slide().inspector, "Close").area.center(), "inspector");
    CHECK_FALSE(window.find("inspector")->isVisible());
}

TEST_CASE("Clicks lead from a word's probability to the embedding table and the sinusoid",
          "[explore][inspector]") {
    const Stage goal = GENERATE(Stage::Embedding, Stage::Position);
    Slide slide = onScreen(viewAt("decoding"));
    slide = onScreen(edited(slide.scene, hotspotTipped(slide.figure, "Click to see").click));
    const TracePtr trace = slide.traces[0];
    const Cell start = slide.scene.pin->cell;
    for (Cell here = start; here.site.stage != goal;) {
        CHECK(textsOf(slide.figure).contains(formatOperand(trace->row(here.site, here.row)(here.column))));
        CHECK(layoutFaults(slide.figure).join('\n') == "");
        // The first operand is the residual stream; the position is the last of its sum.
        std::vector<Edit> operands;
        for (const Hotspot& hotspot : slide.figure.hotspots)
            if (hotspot.tip.contains("\nClick to see"))
                operands.push_back(hotspot.click);
        REQUIRE_FALSE(operands.empty());
        slide = onScreen(edited(slide.scene, here.site.stage == Stage::Input && goal == Stage::Position
                                                 ? operands.back()
                                                 : operands.front()));
        const Cell next = trailFrom(slide.scene, trace, start).back();
        REQUIRE(next != here);
        here = next;
    }
    CHECK(says(slide.figure, goal == Stage::Embedding ? "learned table" : "10000"));
    const Scene back = edited(slide.scene, hotspotTipped(slide.figure, "Back to probabilities").click);
    CHECK(trailFrom(back, trace, start) == std::vector{start});
}
