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

/// How much two pictures differ, as a share of the ink in the second.
double inkThatDiffers(const QImage& a, const QImage& b) {
    double difference = 0;
    double ink = 0;
    for (qsizetype i = 0; i < a.sizeInBytes(); ++i) {
        difference += std::abs(a.constBits()[i] - b.constBits()[i]);
        ink += 255 - b.constBits()[i];
    }
    return difference / ink;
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
    drawLinks(figure, figure.frame, weights, {.chosenRow = GENERATE(-1, 3)});
    CHECK(inkThatDiffers(paintedFor(Surface::Pixels, figure, pixelRatio),
                         paintedFor(Surface::Vectors, figure, pixelRatio)) < 0.08);
}

TEST_CASE("The screen, painted in bands with quick hatching and kept charts, shows the exported picture",
          "[figures]") {
    Scene scene = defaultScene();
    scene.step = GENERATE("decoder/mask", "positions/slip", "self-attention/projections");
    const Slide slide = buildSlide(scene, {});
    QImage frame(slide.figure.frame.size().toSize(), QImage::Format_ARGB32_Premultiplied);
    frame.fill(Qt::red);
    paintForScreen(frame, slide.figure);
    QImage shown(frame.size(), QImage::Format_RGB32);
    shown.fill(Qt::white);
    QPainter(&shown).drawImage(0, 0, frame);

    // Recorded first, so that nothing knows it is painting pixels.
    QPicture record;
    QPainter recorder(&record);
    paint(recorder, slide.figure, slide.figure.frame, Surface::OutlinedVectors);
    recorder.end();
    QImage plain(frame.size(), QImage::Format_RGB32);
    plain.setDotsPerMeterX(qRound(record.logicalDpiX() / 0.0254));
    plain.setDotsPerMeterY(qRound(record.logicalDpiY() / 0.0254));
    plain.fill(Qt::white);
    QPainter(&plain).drawPicture(0, 0, record);

    const auto blurred = [](const QImage& image) {
        return image.scaled(image.size() / 8, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    CHECK(inkThatDiffers(blurred(shown), blurred(plain)) < 0.08);
}
