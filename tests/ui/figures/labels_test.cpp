#include "tests/ui/support/scenes.h"
#include "ui/figures/labels.h"
#include "ui/page/drawing.h"
#include "ui/sandbox/matrices.h"

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("Labels that differ still do when they are cut", "[figures][labels]") {
    const QStringList labels{"customer_shipping_address_line_1",
                             "customer_shipping_address_line_2",
                             "customer_shipping_1_address_of_the_customer",
                             "customer_shipping_2_address_of_the_customer",
                             "aaaaaaaaaaaaaaaaaaaaXaaaaaaaaaaaaaaaaaaaa1aaaaaaaaaaaaaaaaaaaa",
                             "aaaaaaaaaaaaaaaaaaaaYaaaaaaaaaaaaaaaaaaaa1aaaaaaaaaaaaaaaaaaaa",
                             "aaaaaaaaaaaaaaaaaaaaXaaaaaaaaaaaaaaaaaaaa2aaaaaaaaaaaaaaaaaaaa",
                             "aaaaaaaaaaaaaaaaaaaaYaaaaaaaaaaaaaaaaaaaa2aaaaaaaaaaaaaaaaaaaa",
                             "international",
                             "internationally",
                             "id",
                             "internationally"};
    const double width = GENERATE(60, 90, 120, 200);
    QStringList cut = shortened(labels, {}, width);
    CHECK(widest(cut, {}) <= width + 0.01);
    CHECK(cut[10] == "id");
    CHECK(cut[9] == cut[11]);
    CHECK(cut.removeDuplicates() == 1);
    CHECK(quotedAmong(labels, 0, 10) != quotedAmong(labels, 1, 10));
}

TEST_CASE("A character that no font has is drawn as its code", "[figures][labels]") {
    Figure figure(lightTheme(), {400, 200});
    // Unicode has assigned nothing in this plane.
    const QRectF place = drawLabel(figure, QString::fromUcs4(U"é魑\U00051234"), {200, 100});
    CHECK(textsOf(figure) == QStringList{"é魑⟨U+51234⟩"});
    CHECK(place.width() == textWidth(QString::fromUcs4(U"é魑\U00051234"), {}));
}

TEST_CASE("A control character is measured as the space that it is drawn as", "[figures][labels]") {
    const QString text = 'a' + QString(QChar(GENERATE(0x01, 0x09, 0x0B, 0x1F, 0x7F, 0x9F, 0xFFFF))) + 'b';
    Figure figure(lightTheme(), {400, 200});
    drawLabel(figure, text, {200, 100});
    CHECK(textsOf(figure) == QStringList{"a b"});
    CHECK(textWidth(text, {}) == textWidth("a b", {}));
    CHECK(wrapped(text + "\nc", {}, 400) == QStringList{"a b", "c"});
}

TEST_CASE("Numbered columns have one direction, and gaps between them", "[figures][labels]") {
    const int count = GENERATE(12, 24, 40, 128, 512);
    Table table{Matrix::Zero(count, count)};
    for (int index = 0; index < count; ++index)
        table.rowLabels << asText(index);
    table.columnLabels = table.rowLabels;
    for (const double side : {400, 536, 700, 1200}) {
        Figure figure(lightTheme(), {side, side});
        drawHeatmap(figure.part("map"), figure.frame, table, {.overflow = HeatmapOptions::Overflow::Thin});
        const TextMark* before = nullptr;
        for (const Mark& mark : figure.marks) {
            if (!mark.key.startsWith("map/column"))
                continue;
            const auto& label = std::get<TextMark>(mark.shape);
            if (before) {
                CHECK(label.angle == before->angle);
                CHECK((label.angle != 0 || label.origin.x() - before->origin.x() - before->width >= 5));
            }
            before = &label;
        }
        CHECK(before);
    }
}

TEST_CASE("The Sandbox shows a word that it has room for", "[figures][labels]") {
    const PreciseMatrix numbers = PreciseMatrix::Identity(4, 4);
    Scene scene = sceneAt(sandbox::stepId);
    sandbox::open({.X = numbers,
                   .Wq = numbers,
                   .Wk = numbers,
                   .Wv = numbers,
                   .tokens = {"I", "love", "deep", "learning"}})(scene);
    const QStringList texts = textsOf(buildSlide(scene).figure);
    CHECK(texts.count("learning") == 8);
    CHECK(texts.filter("…").isEmpty());
}
