#include "tests/ui/support/scenes.h"
#include "ui/export/picture.h"
#include "ui/figures/faults.h"
#include "ui/figures/transition.h"
#include "ui/figures/typeset.h"
#include "ui/page/drawing.h"

#include <random>

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("The layout check finds each kind of fault", "[figures]") {
    const auto faultsOf = [](const std::function<void(Figure&)>& draw) {
        Figure figure(lightTheme(), {400, 200});
        drawLabel(figure, "attention", {200, 100});
        draw(figure);
        return layoutFaults(figure).join('\n');
    };
    CHECK(faultsOf([](Figure& f) { drawLabel(f, "below", {200, 130}); }).isEmpty());
    CHECK(faultsOf([](Figure& f) { drawLabel(f, "on top", {210, 108}); }).startsWith("overlap"));
    CHECK(faultsOf([](Figure& f) { drawFormula(f, "x^2", {200, 100}); }).startsWith("overlap"));
    CHECK(faultsOf([](Figure& f) { drawLabel(f, "at the edge", {390, 20}); }).startsWith("outside"));
    CHECK(faultsOf([](Figure& f) { drawLabel(f, "tiny", {50, 20}, {12}); }).startsWith("too small"));
    CHECK(faultsOf([](Figure& f) { drawPanel(f, {200, 50, 100, 100}); }).startsWith("across"));
    CHECK(faultsOf([](Figure& f) {
              drawParagraph(f, "far too many words for this", {0, 0, 90, 30});
          }).startsWith("cut"));
}

TEST_CASE("A heatmap of any size stays in its area, with no labels overlapping", "[figures]") {
    std::mt19937 random(7);
    const QStringList words{"a", "我", "onions", "⟨/s⟩", "internationalisation", ".", "don't"};
    const auto upTo = [&](int limit) { return static_cast<int>(random() % limit); };
    for (int round = 0; round < 80; ++round) {
        Table table{Matrix::Constant(1 + upTo(40), 1 + upTo(40), 0.25F)};
        for (int row = 0; row < table.rows(); ++row)
            table.rowLabels << words[upTo(7)];
        for (int column = 0; column < table.columns(); ++column)
            table.columnLabels << words[upTo(7)];
        Figure figure(lightTheme(), QSizeF(340 + upTo(800), 300 + upTo(300)));
        drawHeatmap(figure, figure.frame, table,
                    {.scale = ColourScale{}, .overflow = static_cast<HeatmapOptions::Overflow>(upTo(2))});
        INFO("round " << round << ": " << formatShape(table.values));
        CHECK(layoutFaults(figure).value(0) == "");
    }
}

TEST_CASE("A thumbnail keeps a diagonal that is thinner than a pixel", "[figures]") {
    Figure figure(lightTheme(), {86, 86});
    drawThumbnail(figure, figure.frame, {Matrix::Identity(512, 512)}, {});
    const QImage image = toImage(figure, {.width = 86});
    CHECK(image.pixelColor(40, 40).rgb() == lightTheme().weight.rgb());
    CHECK(image.pixelColor(60, 20).rgb() == lightTheme().zero.rgb());
}

TEST_CASE("Parts with the same key glide, and the others fade", "[figures]") {
    Figure from(lightTheme(), {400, 200});
    Figure to = from;
    drawBox(from.part("box"), {0, 0, 10, 10}, {});
    drawBox(to.part("box"), {100, 50, 10, 10}, {});
    drawLabel(to, "new", {200, 100});
    const Figure halfway = blend(from, to, 0.5);
    REQUIRE(halfway.marks.size() == 2);
    CHECK(boundsOf(halfway.marks[0].shape) == QRectF(50, 25, 10, 10));
    CHECK(halfway.marks[0].opacity == 1);
    // What arrives fades in over the last 70% of the time, and what leaves is gone after half.
    CHECK(halfway.marks[1].opacity == Approx(2.0 / 7));
    CHECK(blend(from, to, 0.3).marks.at(1).opacity == 0);
    CHECK(blend(to, from, 0.25).marks.at(1).opacity == 0.5);
    CHECK(blend(to, from, 0.5).marks.size() == 1);
}

TEST_CASE("Formulas stack fractions and scripts, and colour their symbols", "[figures]") {
    const auto set = [](const char* tex) { return typeset(tex, 30, Qt::black, lightTheme()); };
    CHECK(set(R"(\frac{a}{b})").descent > set("a").descent + 5);
    CHECK(set("x_i^2").width < set("x_i").width + set("2").width / 2);
    CHECK(set(R"(\sqrt{d})").ascent > set("d").ascent);
    CHECK(set(R"(\q{Q})").strokes[0].colour == lightTheme().query);
    CHECK_THROWS(set(R"(\nonsense)"));
}

TEST_CASE("Numbers are written and read as people do", "[figures]") {
    CHECK(formatNumber(-1.234, 1) == "−1.2");
    CHECK(formatNumber(-0.001, 2) == "0.00");
    CHECK(formatNumber(-INFINITY) == "−∞");
    CHECK(parseNumber(" −１,５ ") == -1.5);
    CHECK_THROWS_AS(parseNumber("nan"), Error);
    CHECK(i18n("Line %1: %2", QString("%2"), 7) == "Line %2: 7");
}
