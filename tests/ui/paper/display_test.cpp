#include "core/trace/analysis.h"
#include "tests/ui/paper/paper_support.h"
#include "tests/ui/support/window.h"
#include "ui/explore/comparing/counterpart.h"
#include "ui/figures/faults.h"
#include "ui/figures/parts/cells.h"
#include "ui/inspector/sheet.h"
#include "ui/library/languages.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QMenu>

namespace attnlab::test {
namespace {

const QStringList pieces{"[CLS]", "un", "##believ", "##able", "cat", "##s", "[SEP]"};

Matrix firstHeadOf(const Slide& slide) {
    return slide.traces.at(0)->matrix({Kind::Encoder, Stage::Weights});
}

void chooseByRightClick(const Window& window, QPointF point, const QString& label) {
    auto* figure = window.find<FigureView>("figure");
    const QPoint place = figure->toWidget(point).toPoint();
    // A menu ignores clicks until the pointer has left the place where it opened.
    QTest::mouseMove(window.window.windowHandle(), figure->mapTo(&window.window, place));
    QContextMenuEvent event(QContextMenuEvent::Mouse, place, figure->mapToGlobal(place));
    QApplication::sendEvent(figure, &event);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    REQUIRE(menu != nullptr);
    const QList<QAction*> actions = menu->actions();
    const auto action = std::ranges::find(actions, label, &QAction::text);
    REQUIRE(action != actions.end());
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
    window.settle();
}

} // namespace

TEST_CASE("Imported pieces merge into words, whichever way they are marked", "[paper]") {
    const auto [tokens, words] = GENERATE(table<QString, QString>({
        {"[CLS] un ##believ ##able ! [SEP]", "[CLS] unbelievable ! [SEP]"},
        {"The Ġun believ able , Ġca fÃ©", "The ·unbelievable , ·café"},
        {"▁the ▁ un believ able . </s>", "·the ·unbelievable . </s>"},
        {"un@@ believ@@ able cat", "unbelievable cat"},
        {"un believ able</w> cat</w>", "unbelievable cat"},
        {"un ·believ ·able cat ⟨/s⟩", "unbelievable cat ⟨/s⟩"},
        {"·the ·un believ able ,", "·the ·unbelievable ,"},
        {"æĪ ĳ çĪ ± ä½ł", "我 爱 你"},
        {"我(1/2) 我(2/2) 魑(1/3) 魑(2/3) 魑(3/3) 你", "我 魑 你"},
        {"▁ 我 喜欢 洋 葱", "·我 喜欢 洋 葱"},
        {"▁고양 이가 ▁잔 다", "·고양이가 ·잔다"},
        {"a · b c", "a · b c"},
    }));
    const Scratch folder;
    const Slide slide = buildSlide(importOver(folder, "heatmap", tokens.split(' '), {{"mergeWords", true}}));
    CHECK(slide.numbers->columnLabels.join(' ').toStdString() == words.toStdString());
    CHECK(slide.numbers->values.rowwise().sum().isOnes(1e-5F));
}

TEST_CASE("A merged cell is a sum over keys and a mean over queries, and shows so", "[paper]") {
    const Scratch folder;
    const QString view = GENERATE("heatmap", "links", "sentence", "compare", "panels");
    CAPTURE(view);
    Scene scene = importOver(folder, view, pieces, {{"mergeWords", true}});
    scene.pin = Pin{0, {{Kind::Encoder, Stage::Weights}, 2, 5}};
    const Slide slide = onScreen(scene);
    const double expected = firstHeadOf(slide).block(1, 4, 3, 2).sum() / 3;
    CHECK(slide.figure.inspected.contains("“unbelievable” on the word “cats” = " + formatOperand(expected)));
    CHECK(slide.figure.inspected.contains(formatOperand(firstHeadOf(slide)(3, 5))));
    CHECK(layoutFaults(slide.figure).join('\n') == "");
}

TEST_CASE("Hidden and cropped tokens are named, with their share", "[paper]") {
    const Scratch folder;
    const QJsonObject controls{{"sentence.hidden.0", QJsonArray{2}}, {"sentence.span.0", QJsonArray{1, 4}}};
    const Slide slide = buildSlide(importOver(folder, "heatmap", pieces, controls));
    const std::vector kept{1, 3, 4};
    const Matrix expected = firstHeadOf(slide)(kept, kept);
    CHECK(slide.numbers->values == expected);
    CHECK(says(slide.figure, "Hidden: “[CLS]”, “##believ”, “##s”, “[SEP]”."));
    CHECK(says(slide.figure, "hold " + formatPercent(1 - expected.sum() / 3)));
    CHECK(says(buildSlide(importOver(folder, "panels", pieces, controls)).figure,
               "(a)\u00A0" + formatPercent(1 - expected.sum() / 3)));
}

TEST_CASE("On a log scale, each power of ten is an equal step of the colour bar", "[paper]") {
    const ColourScale log{ColourScale::Map::Viridis, 1e-4, 1, false, true};
    const ColourScale linear{ColourScale::Map::Viridis};
    for (const auto& [weight, share] :
         {std::pair(0.0, 0.0), {1e-6, 0.0}, {1e-3, 0.25}, {0.1, 0.75}, {1.0, 1.0}})
        CHECK(log.colour(lightTheme(), weight) == linear.colour(lightTheme(), share));
    Figure logBar, linearBar;
    drawColourBar(logBar, {100, 0, 200, 9}, log);
    drawColourBar(linearBar, {100, 0, 200, 9}, linear);
    CHECK(std::get<CellsMark>(logBar.marks[0].shape).colours ==
          std::get<CellsMark>(linearBar.marks[0].shape).colours);
    CHECK(textsOf(logBar) == QStringList{"≤1e−4", "1"});
    for (int tick = 0; tick <= 4; ++tick)
        CHECK(boundsOf(logBar.marks[1 + tick].shape).center().x() == Approx(100 + 50 * tick));

    const Slide slide = buildSlide(viewAt("heatmap", {{"scale", "log"}, {"colours", "viridis"}}));
    const auto cells = std::ranges::find(slide.figure.marks, "stage/2/cells#0", &Mark::key);
    CHECK(std::get<CellsMark>(cells->shape).colours.pixelColor(1, 2) ==
          linear.colour(lightTheme(), 1 + std::log10(double{slide.numbers->values(2, 1)}) / 4));
}

TEST_CASE("Right-to-left sentences start at the right, and their numbers keep their order", "[paper]") {
    const Scratch folder;
    const QStringList tokens{"[CLS]", "אני", "אוהב", "בצל", "[SEP]"};
    const QString view =
        GENERATE("stages", "heatmap", "links", "sentence", "compare", "panels", "mean", "rollout");
    CAPTURE(view);
    const Slide slide = buildSlide(importOver(folder, view, tokens));
    const QList<QRectF> first = placesOf(slide.figure, tokens[1]);
    const QList<QRectF> last = placesOf(slide.figure, tokens[3]);
    REQUIRE(first.size() == last.size());
    REQUIRE(first.size() >= 2);
    for (qsizetype i = 0; i < first.size(); ++i) {
        const bool rowLabel = first[i].bottom() < last[i].top();
        CHECK((rowLabel || first[i].left() > last[i].left()));
    }
    CHECK(slide.numbers->columnLabels == tokens);
    if (const CellGrid& grid = slide.figure.grids.at(0); !grid.area.isEmpty())
        CHECK(grid.pinAt(grid.area.topRight() + QPointF(-1, 1)).cell.column == 0);
}

TEST_CASE("Labels pair up across an insertion and a substitution", "[paper]") {
    const explore::Pairing pairs =
        explore::paired({"The", "cat", "sat", "down"}, {"the", "·dog", "·sat", "·right", "·down"});
    CHECK(pairs.a == QList{0, 1, 2, 3});
    CHECK(pairs.b == QList{0, 1, 2, 4});
    CHECK(explore::paired({"a"}, {"b", "c"}).a.isEmpty());
}

TEST_CASE("A token that is hidden in A is hidden in B, wherever it stands there", "[paper]") {
    Scene scene =
        viewAt("compare", {{"kind", "encoder"}, {"counterpart", 1}, {"otherText", "她说我喜欢吃洋葱。"}});
    scene.controls["sentence.hidden.0"] = QJsonArray{0};
    const Slide slide = buildSlide(scene);
    CHECK(placesOf(slide.figure, "我").isEmpty());
    CHECK_FALSE(placesOf(slide.figure, "她").isEmpty());
}

TEST_CASE("A click on the head that changed most opens it beside its counterpart", "[paper][window]") {
    Scene scene = viewAt("changes", {{"kind", "encoder"}});
    scene.whatIf.weights = {{{Kind::Encoder, 1, 2}}};
    const Window window(scene);
    CHECK(window.slide().caption.startsWith("Layer 1, head 2 changed most"));
    const float change = window.slide().numbers->values(1, 2);
    window.clickAt(hotspotTipped(window.slide().figure, "Click to see").area.center());
    CHECK(window.slide().figure.inspected.contains("head 2 = " + formatOperand(change)));
    window.clickAt(hotspotTipped(window.slide().figure, "layer 1, head 2: ").area.center());
    REQUIRE(window.scene().step == "explore/compare");
    CHECK(window.slide().numbers->values.cwiseAbs().rowwise().sum().mean() / 2 == Approx(change));
}

TEST_CASE("The changes state the share of the keys that they leave out", "[paper]") {
    Scene scene = viewAt("changes", {{"kind", "encoder"}, {"sentence.hidden.0", QJsonArray{0}}});
    scene.whatIf.withoutScale = true;
    const Slide slide = buildSlide(scene);
    const Matrix mean = meanWeights(*slide.traces[1], headsOf(*slide.traces[1], Kind::Encoder));
    CHECK(slide.noticeText().contains(formatPercent(mean.col(0).tail(mean.rows() - 1).mean()) + " of B’s"));
}

TEST_CASE("Thumbnails add panels, and a click on a panel's name takes it out", "[paper][window]") {
    const Window window(viewAt("panels", {{"heads", "1.3"}}));
    window.clickAt(hotspotTipped(window.slide().navigator, "layer 0, head 2").area.center(), "navigator");
    CHECK(says(window.slide().figure, "(b) layer 0, head 2"));
    window.clickAt(hotspotTipped(window.slide().figure, "Take this panel out").area.center());
    CHECK(says(window.slide().figure, "(a) layer 0, head 2"));
    CHECK(window.slide().numbers->values ==
          window.slide().traces[0]->matrix({Kind::Cross, Stage::Weights, 0, 2}));
}

TEST_CASE("Panels fit a column, a page, a slide and the window", "[paper][layout]") {
    const InLanguage scope(GENERATE(Language::English, Language::Chinese));
    for (const QString& text : {exampleSentences("en-fr").first(), exampleSentences("en-fr").last()}) {
        for (const QString heads : {"0.1", "0.0,1.1,0.3", "0.0,0.1,0.2,0.3,1.0,1.1,1.2,1.3"}) {
            Scene scene = sceneAt("explore/panels", text, "en-fr");
            scene.controls = {{"heads", heads}, {"scale", "log"}, {"hideSpecial", true}};
            for (const PageSetup& setup : {PageSetup{.size = {595, 720}}, PageSetup{.size = {1225, 720}},
                                           PageSetup{}, PageSetup{.onScreen = true}}) {
                CAPTURE(text, heads, setup.size.width());
                const Figure figure = buildSlide(scene, setup).figure;
                CHECK(layoutFaults(figure).mid(0, 3).join('\n').toStdString() == "");
                if (setup.size != slideSize || setup.onScreen)
                    CHECK(figure.frame.width() == setup.size.width());
                // An A4 page's text is 250 mm high.
                CHECK(figure.frame.height() < 250 * 7);
            }
        }
    }
}

TEST_CASE("A right click hides a token or crops to it, and brings them back", "[paper][window]") {
    const Scratch folder;
    const QString view = GENERATE("heatmap", "stages", "links", "sentence", "panels");
    CAPTURE(view);
    const Window window(importOver(folder, view, pieces));
    const auto on = [&](const QString& token) {
        return placesOf(window.slide().figure, token).first().center();
    };
    chooseByRightClick(window, on("cat"), "Hide “cat”");
    chooseByRightClick(window, on("##believ"), "Start at “##believ”");
    chooseByRightClick(window, on("##s"), "End at “##s”");
    CHECK(window.slide().numbers->columnLabels == QStringList{"##believ", "##able", "##s"});
    chooseByRightClick(window, {1, 1}, "Show the hidden and cropped tokens again");
    CHECK(window.slide().numbers->columnLabels == pieces);
}

TEST_CASE("The arrow keys move the pin word by word", "[paper][window]") {
    const Scratch folder;
    Scene scene = importOver(folder, "heatmap", pieces, {{"mergeWords", true}});
    scene.pin = Pin{0, {{Kind::Encoder, Stage::Weights}, 2, 2}};
    const Window window(scene);
    window.press(Qt::Key_Down);
    CHECK(window.scene().pin->cell == Cell{{Kind::Encoder, Stage::Weights}, 4, 1});
}

TEST_CASE("Hovering names a cell, with the number that is drawn in it", "[paper][window]") {
    const Scratch folder;
    const QString view = GENERATE("heatmap", "mean", "rollout", "compare");
    const bool merged = GENERATE(false, true);
    CAPTURE(view, merged);
    const Window window(importOver(folder, view, pieces, {{"mergeWords", merged}}));
    const Table& numbers = *window.slide().numbers;
    window.moveTo(window.slide().figure.grids.back().cell(1, 2).center());
    const QString tip = window.find("figure")->toolTip();
    CHECK(tip.contains("Query “" + numbers.rowLabels[1] + "”, key “" + numbers.columnLabels[2] + "”"));
    CHECK(tip.contains("= " + formatOperand(numbers.values(1, 2))));
}

TEST_CASE("Hovering over a query previews its tints", "[paper]") {
    const Slide slide = onScreen(viewAt("sentence"));
    const auto tintsIn = [](const Figure& figure) {
        QStringList tints;
        for (const Mark& mark : figure.marks)
            if (const auto* box = std::get_if<BoxMark>(&mark.shape); box && mark.key.startsWith("key/"))
                tints << box->ink.fill.name();
        return tints;
    };
    const auto query =
        std::ranges::find_if(slide.figure.hotspots, [](const Hotspot& each) { return bool(each.preview); });
    REQUIRE(query != slide.figure.hotspots.end());
    CHECK(tintsIn(query->preview()) != tintsIn(slide.figure));
    CHECK(tintsIn(query->preview()) == tintsIn(onScreen(edited(slide.scene, query->click)).figure));
}

TEST_CASE("The Labels view leaves no wide band empty on a short text", "[paper][layout]") {
    Scene scene = viewAt("labels");
    scene.model = GENERATE("tests/fixtures/families/bert-classifier", "tests/fixtures/classifiers/tokens");
    scene.text = "the cat";
    const Figure figure = onScreen(scene).figure;
    CHECK(layoutFaults(figure).join('\n') == "");
    for (double top = 0; top + 90 < figure.frame.height(); top += 10)
        CHECK(std::ranges::any_of(figure.marks, [&](const Mark& mark) {
            return boundsOf(mark.shape).intersects({0, top, figure.frame.width(), 90});
        }));
}

} // namespace attnlab::test
