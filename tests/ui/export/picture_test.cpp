#include "tests/ui/support/program.h"
#include "ui/export/export_slide.h"
#include "ui/figures/parts/chart.h"
#include "ui/figures/parts/text.h"

#include <QPainter>
#include <QSvgRenderer>
#include <QXmlStreamReader>

using namespace attnlab;
using namespace attnlab::test;

namespace {

/// The mean difference per channel, out of 255, once both are blurred by shrinking.
double pictureDistance(const QImage& first, const QImage& second) {
    const auto small = [](const QImage& image) {
        return image.scaled(160, 90, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
            .convertToFormat(QImage::Format_RGB888);
    };
    const QImage a = small(first);
    const QImage b = small(second);
    double total = 0;
    for (qsizetype i = 0; i < a.sizeInBytes(); ++i)
        total += std::abs(a.constBits()[i] - b.constBits()[i]);
    return total / static_cast<double>(a.sizeInBytes());
}

void checkAllFormatsAgree(const Figure& figure) {
    const QImage reference = toImage(figure, {.width = 1280});
    QImage blank = reference;
    blank.fill(Qt::white);
    const double tolerance = pictureDistance(reference, blank) / 5;

    const QByteArray svg = toSvg(figure, "title");
    CHECK_FALSE(svg.contains("<image"));
    CHECK_FALSE(svg.contains("<text"));
    QImage fromSvg = blank;
    QPainter painter(&fromSvg);
    QSvgRenderer(svg).render(&painter);
    painter.end();
    CHECK(pictureDistance(reference, fromSvg) < tolerance);

    const Scratch folder;
    const QByteArray pdf = toPdf(figure, "title");
    CHECK_FALSE(pdf.contains("/Image\n"));
    runProgram("pdftocairo",
               {"-png", "-singlefile", "-r", "96", folder.write("a.pdf", pdf), folder.filePath("a")});
    CHECK(pictureDistance(reference, QImage(folder.filePath("a.png"))) < tolerance);
}

} // namespace

TEST_CASE("SVG and PDF are vectors that look like the PNG", "[export]") {
    checkAllFormatsAgree(buildSlide(sceneAt("attention/context")).figure);
    checkAllFormatsAgree(buildSlide(sceneAt("explore/stages")).figure);
}

TEST_CASE("A chart is a vector too, and in the same place in every format", "[export]") {
    Figure figure(lightTheme(), slideSize);
    const ChartLayout chart = drawChart(figure, {300, 100, 800, 500}, {0, 4, "x"}, {0, 10, "y"},
                                        {{{{1, 8}, {3, 4}}, Qt::red, Series::Form::Bars, 1}});
    CHECK(toImage(figure, {.width = 1280}).pixelColor(chart.map({1.45, 7.8}).toPoint()) == Qt::red);
    CHECK(toImage(figure, {.width = 1280}).pixelColor(chart.map({1.55, 7.8}).toPoint()) != Qt::red);
    checkAllFormatsAgree(figure);
}

TEST_CASE("A PDF embeds its fonts, and its Chinese can be searched", "[export]") {
    const InLanguage chinese(Language::Chinese);
    const Scratch folder;
    const QString path = folder.filePath("图.pdf");
    const Slide slide = buildSlide(sceneAt("attention/context", "一人大日月文"));
    exportSlide(slide, path);
    const QString text = runProgram("pdftotext", {path, "-"}).out;
    for (const QChar character : QString("一人大日月文"))
        CHECK(text.contains(character));
    CHECK(text.contains(slide.title));
    const QStringList fonts = runProgram("pdffonts", {path}).out.split('\n', Qt::SkipEmptyParts).mid(2);
    CHECK(fonts.size() >= 2);
    CHECK(fonts.filter(" yes ").size() == fonts.size());
}

TEST_CASE("A user's text stays text in SVG", "[export]") {
    const QString hostile = "</text><b a=\"&amp;\"> font-family=\"x\" \\1";
    Figure figure(lightTheme(), slideSize);
    drawLabel(figure, hostile + QChar(1), {600, 300});
    QXmlStreamReader xml(toSvg(figure, hostile + QChar(1), {.outlineText = false}));
    QStringList texts;
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement &&
            (xml.name() == u"text" || xml.name() == u"title"))
            texts << xml.readElementText().trimmed();
    CHECK_FALSE(xml.hasError());
    CHECK(texts == QStringList{hostile, hostile});
}

TEST_CASE("Pictures have the size that was asked for", "[export]") {
    const Figure figure(lightTheme(), slideSize);
    PictureOptions options{.dpi = 600, .transparent = true};
    options.setWidth("85mm");
    CHECK(toImage(figure, options).width() == 2008);
    CHECK(toImage(figure, options).pixelColor(1, 1).alpha() == 0);
    CHECK(toSvg(figure, {}, options).contains("width=\"85mm\""));
    CHECK(toImage(figure).size() == QSize(1920, 1080));
    CHECK_THROWS_WITH(options.setWidth("wide"), Catch::Contains("1920px"));
    CHECK_THROWS_WITH(toImage(figure, {.width = 1e6}), Catch::Contains("16384"));
}
