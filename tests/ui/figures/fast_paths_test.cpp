// What is done for speed gives the picture, or the run, that the plain way gives.

#include "tests/ui/support/scenes.h"
#include "ui/course/catalogue.h"
#include "ui/figures/paint.h"
#include "ui/figures/parts/links.h"
#include "ui/figures/screen.h"
#include "ui/library/choices.h"
#include "ui/library/models.h"

#include <QPainter>
#include <QPicture>

#include <random>

using namespace attnlab;

namespace {

QImage paintedFor(Surface surface, const Figure& figure, double pixelRatio) {
    QImage image((figure.frame.size() * pixelRatio).toSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::white);
    QPainter painter(&image);
    paint(painter, figure, figure.frame, surface);
    return image;
}

/// The mean difference, of 255, in the square of `side` pixels and the colour where two pictures differ most.
/// A mean over the whole picture would hide a missing mark.
double worstDifference(const QImage& a, const QImage& b, int side) {
    Matrix sums = Matrix::Zero(a.height() / side + 1, 4 * (a.width() / side + 1));
    for (int y = 0; y < a.height(); ++y) {
        const uchar* first = a.constScanLine(y);
        const uchar* second = b.constScanLine(y);
        float* row = &sums(y / side, 0);
        for (int i = 0; i < 4 * a.width(); ++i)
            row[i / 4 / side * 4 + i % 4] += static_cast<float>(first[i] - second[i]);
    }
    return sums.cwiseAbs().maxCoeff() / static_cast<float>(side * side);
}

QImage onWhite(const QImage& image) {
    QImage shown(image.size(), QImage::Format_RGB32);
    shown.fill(Qt::white);
    QPainter(&shown).drawImage(0, 0, image);
    return shown;
}

} // namespace

TEST_CASE("Links summed by scan line look like links drawn as paths", "[figures]") {
    std::mt19937 random(GENERATE(1, 2));
    const double pixelRatio = GENERATE(1.0, 2.0);
    const QStringList blanks(12, QString());
    Table weights{Matrix(12, 12), blanks, blanks};
    for (float& weight : weights.values.reshaped())
        weight = std::pow(std::uniform_real_distribution<float>()(random), 8.0F);
    Figure figure(lightTheme(), {600, 400});
    const int chosenRow = GENERATE(-1, 3);
    drawLinks(figure, figure.frame, weights, {.chosenRow = chosenRow});
    constexpr double limit = 45; // Edges differ by up to 38, and a missing link by over 100.
    const QImage quick = paintedFor(Surface::Pixels, figure, pixelRatio);
    CHECK(worstDifference(quick, paintedFor(Surface::Vectors, figure, pixelRatio), 4) < limit);

    Eigen::Index column = 0;
    weights.values.row(3).maxCoeff(&column);
    weights.values(3, column) = 0;
    Figure lacking(lightTheme(), figure.frame.size());
    drawLinks(lacking, lacking.frame, weights, {.chosenRow = chosenRow});
    CHECK(worstDifference(quick, paintedFor(Surface::Vectors, lacking, pixelRatio), 4) > limit);
}

TEST_CASE("The screen, painted in bands with quick hatching and kept charts, shows the exported picture",
          "[figures]") {
    Scene scene = defaultScene();
    scene.step =
        GENERATE("decoder/mask", "seq2seq/bottleneck", "positions/slip", "self-attention/projections");
    CAPTURE(scene.step);
    const Slide slide = buildSlide(scene, {});
    QImage frame(slide.figure.frame.size().toSize(), QImage::Format_ARGB32_Premultiplied);
    frame.fill(Qt::red);
    paintForScreen(frame, slide.figure);
    const QImage shown = onWhite(frame);
    QImage whole(frame.size(), frame.format());
    whole.fill(Qt::transparent);
    QPainter painter(&whole);
    paint(painter, slide.figure, whole.rect());
    painter.end();
    CHECK(worstDifference(shown, onWhite(whole), 1) <= 2);

    // Recorded first, so that nothing knows it is painting pixels.
    QPicture record;
    QPainter recorder(&record);
    paint(recorder, slide.figure, slide.figure.frame, Surface::Vectors);
    recorder.end();
    QImage plain(frame.size(), QImage::Format_RGB32);
    plain.setDotsPerMeterX(qRound(record.logicalDpiX() / 0.0254));
    plain.setDotsPerMeterY(qRound(record.logicalDpiY() / 0.0254));
    plain.fill(Qt::white);
    QPainter(&plain).drawPicture(0, 0, record);

    constexpr double limit = 40; // Glyphs are placed a little differently, by up to 28.
    CHECK(worstDifference(shown, plain, 8) < limit);

    Figure lacking = slide.figure;
    REQUIRE(std::erase_if(lacking.marks, [](const Mark& mark) { return mark.key.startsWith("title"); }) > 0);
    paintForScreen(frame, lacking);
    CHECK(worstDifference(onWhite(frame), plain, 8) > limit);
}
