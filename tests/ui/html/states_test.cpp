#include "tests/ui/html/html_support.h"
#include "ui/export/html/description.h"
#include "ui/export/html/svg_elements.h"
#include "ui/export/picture.h"
#include "ui/inspector/sheet.h"

#include <QPainter>
#include <QRegularExpression>
#include <QSvgRenderer>

namespace attnlab::test {
namespace {

constexpr qsizetype ampleBytes = 5'000'000;

html::SlideStates statesFor(const Scene& scene, qsizetype mostBytes = ampleBytes) {
    return html::statesOf(drawnForPage(scene, false), drawnForPage, mostBytes);
}

QStringList offeredIn(const html::SlideStates& states) {
    QStringList names;
    for (const html::Dimension& dimension : states.dimensions.first(states.offered))
        names << dimension.name;
    return names;
}

/// Qt's reader knows SVG Tiny, which has no inner <svg> and no colours with alpha.
QImage renderedByQt(const Figure& figure, QSize size) {
    QString elements = html::svgElements(figure).join("");
    elements.remove(QRegularExpression("</?svg[^>]*>"));
    for (int alpha = 0; alpha < 255; ++alpha)
        elements.replace(QRegularExpression(QString::asprintf(R"((fill|stroke)="(#\w{6})%02x")", alpha)),
                         QString(R"(\1="\2" \1-opacity=")") + QString::number(alpha / 255.0) + '"');
    QSvgRenderer renderer(
        QString(R"(<svg viewBox="0 0 %1 %2"><g fill="none" fill-rule="evenodd" stroke-linecap="round" )"
                R"(stroke-linejoin="round">%3</g></svg>)")
            .arg(asText(size.width()), asText(size.height()), elements)
            .toUtf8());
    QImage image(size, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    renderer.render(&painter);
    return image;
}

} // namespace

TEST_CASE("a page's shapes are those that are painted", "[html]") {
    const QString step =
        GENERATE("attention/softmax", "self-attention/chain", "positions/waves", "seq2seq/bottleneck");
    CAPTURE(step);
    Figure figure = buildSlide(sceneAt(step)).figure;
    // The browser's tests have these.
    std::erase_if(figure.marks, [](const Mark& mark) {
        const auto* cells = std::get_if<CellsMark>(&mark.shape);
        return std::holds_alternative<TextMark>(mark.shape) || (cells && cells->gap == 0);
    });
    const QImage wanted = toImage(figure, {.width = figure.frame.width()});
    const QImage got = renderedByQt(figure, wanted.size());
    int ink = 0;
    int wrong = 0;
    for (int y = 0; y < wanted.height(); ++y) {
        for (int x = 0; x < wanted.width(); ++x) {
            ink += qGray(wanted.pixel(x, y)) < 200 ? 1 : 0;
            wrong += std::abs(qGray(wanted.pixel(x, y)) - qGray(got.pixel(x, y))) > 64 ? 1 : 0;
        }
    }
    CHECK(ink > 2000);
    CHECK(wrong < ink / 50);
}

TEST_CASE("each state of a page is the slide that the window's control gives", "[html]") {
    const Slide slide = drawnForPage(sceneAt("seq2seq/decoder"), false);
    const html::SlideStates states = statesFor(slide.scene);
    const Unpacked data(states.data);
    const Control& word = slide.controls.first();
    REQUIRE(offeredIn(states).first() == word.name);
    REQUIRE(states.dimensions.first().stops.size() == word.high + 1);
    for (int stop = 0; stop <= word.high; ++stop) {
        Scene scene = slide.scene;
        word.set(stop)(scene);
        const Slide wanted = drawnForPage(scene, false);
        QStringList stops{asText(stop)};
        for (const html::Dimension& other : states.dimensions.mid(1))
            stops << asText(other.prepared);
        QStringList elements;
        for (const int piece : data.numbersIn(stops.join(','), "marks"))
            elements << data.pieces[piece];
        CHECK((elements == html::svgElements(wanted.figure)));
        CHECK(data.states[stops.join(',')]["caption"].toString().toStdString() ==
              wanted.caption.toStdString());
    }
}

TEST_CASE("a page's view offers the head and the layer only where they change it", "[html]") {
    const auto [view, names] = GENERATE(table<QString, QStringList>({{"links", {"head", "layer"}},
                                                                     {"mean", {"layer"}},
                                                                     {"rollout", {"layer"}},
                                                                     {"beam", {"sentence.step"}}}));
    CAPTURE(view);
    CHECK(offeredIn(statesFor(sceneAt("explore/" + view, "我爱你。"))).join(' ') == names.join(' '));
}

TEST_CASE("in a page's comparison, the difference and the heads each tell their own numbers", "[html]") {
    const Slide slide = drawnForPage(sceneAt("explore/compare", "我爱你。"), false);
    const QList<QJsonObject> blocks = Unpacked(statesFor(slide.scene, 0).data).blocksIn("0,0");
    REQUIRE(blocks.size() == 3);
    const Matrix a = slide.traces[0]->matrix(slide.figure.grids[0].origin.site);
    const Matrix b = slide.traces[0]->matrix(slide.figure.grids[1].origin.site);
    CHECK(blocks[0]["values"][1].toString() == formatOperand(a(0, 1)));
    CHECK(blocks[1]["values"][1].toString() == formatOperand(b(0, 1)));
    CHECK(blocks[2]["values"][1].toString() == formatOperand(slide.numbers->values(0, 1)));
    CHECK(blocks[2]["workings"][1].toString().endsWith(blocks[2]["values"][1].toString()));
}

TEST_CASE("a page short of room gives up arithmetic, and then controls, but keeps what was prepared",
          "[html]") {
    const Scene scene = sceneAt("explore/heatmap", "我爱你。");
    const html::SlideStates whole = statesFor(scene);
    CHECK(!whole.lacksArithmetic);
    CHECK(!Unpacked(whole.data).blocksIn("3,1").first()["workings"].toArray().isEmpty());

    const html::SlideStates less = statesFor(scene, whole.data.size() - 100);
    CHECK(less.data.size() <= whole.data.size() - 100);
    CHECK(less.lacksArithmetic);
    CHECK(less.offered == 2);
    const QJsonObject block = Unpacked(less.data).blocksIn("3,1").first();
    CHECK(block["workings"].toArray().isEmpty());
    CHECK((block["values"] == Unpacked(whole.data).blocksIn("3,1").first().value("values")));

    const html::SlideStates least = statesFor(scene, 0);
    CHECK(least.offered == 0);
    CHECK(!Unpacked(least.data).blocksIn("0,0").first()["workings"].toArray().isEmpty());
}

TEST_CASE("a setting that can't be drawn says why on the page", "[html]") {
    const auto failing = [](const Scene& scene, bool narrow) {
        return scene.controls["head"] == 2 ? throw Error("The lecture has no slides yet.")
                                           : drawnForPage(scene, narrow);
    };
    const Unpacked data(
        html::statesOf(failing(sceneAt("explore/links", "我爱你。"), false), failing, ampleBytes).data);
    CHECK(data.states["2,0"]["notices"].toString() == "The lecture has no slides yet.");
    CHECK(data.states["2,0"]["wide"].isUndefined());
    CHECK(data.states["3,0"]["wide"].isObject());
}

TEST_CASE("a figure's description has its words and what stands out, but gives no answer away", "[html]") {
    Slide slide;
    slide.title = "Weights";
    slide.numbers = Table{Matrix(2, 2), {"a", "b"}, {"x", "y"}};
    slide.numbers->values << 0.25F, 0.75F, NAN, -1;
    slide.figure.marks = {{"", TextMark{"keys"}}, {"", PathMark{.formula = R"(\frac{\q{q}·\k{k}}{8})"}}};
    CHECK(html::descriptionOf(slide).toStdString() ==
          "Figure: Weights. It shows 2 × 2 numbers. The largest of each row: a → y 0.75; b → y −1.00. "
          "It reads: keys q · k / 8");
    slide.answer = "y";
    CHECK(!html::descriptionOf(slide).contains("0.75"));
}

} // namespace attnlab::test
