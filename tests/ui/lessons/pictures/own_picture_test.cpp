// A user's picture on its way in, and out again in every export.

#include "core/formats/arrays/zip.h"
#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/course/lecture_file.h"
#include "ui/export/decks/deck.h"
#include "ui/export/export_slide.h"
#include "ui/scene/picture_file.h"

#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPainter>
#include <QPushButton>
#include <QRegularExpression>
#include <QSvgRenderer>

using namespace attnlab;
using namespace attnlab::test;

namespace own_picture_test {
namespace {

const QString photograph = "tests/fixtures/pictures/colour.png";
/// Nothing that the program draws has this colour.
constexpr QRgb orange = 0xffff6a00;

Scene orangeOn(const QString& step) {
    QImage image(40, 40, QImage::Format_RGB32);
    image.fill(orange);
    Scene scene = sceneAt(step);
    scene.model = "tiny-vit";
    scene.picture = pictureOf(image);
    return scene;
}

double orangeShare(const QImage& page) {
    const QImage small = page.scaled(160, 90);
    int count = 0;
    for (int i = 0; i < 160 * 90; ++i)
        count += small.pixel(i % 160, i / 160) == orange ? 1 : 0;
    return count / (160.0 * 90);
}

QImage renderedSvg(const QByteArray& svg) {
    QImage image(640, 360, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    QSvgRenderer(svg).render(&painter);
    return image;
}

void dropOn(Window& ui, const QMimeData& data) {
    QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&ui.window, &enter);
    REQUIRE(enter.isAccepted());
    QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&ui.window, &drop);
    REQUIRE(QTest::qWaitFor([&] { return ui.scene().picture.has_value(); }, 60'000));
    ui.settle();
}

} // namespace

TEST_CASE("A dropped picture stays in the lesson on pictures, and the sentence rests",
          "[own-picture][window]") {
    Window ui(sceneAt("pictures/patches"));
    CHECK(ui.find<QPushButton>("model")->text().startsWith("tiny-vit"));
    CHECK(ui.find<QLineEdit>("sentence")->isReadOnly());
    CHECK(ui.find<QLabel>("sentenceSign")->text() == "not used here");
    QMimeData file;
    file.setUrls({QUrl::fromLocalFile(QFileInfo(photograph).absoluteFilePath())});
    dropOn(ui, file);
    CHECK(ui.scene().step == "pictures/patches");
    CHECK(ui.scene().picture == readPicture(photograph));
    ui.workspace.apply(ui.slide().controls.at(0).press);
    CHECK_FALSE(ui.scene().picture);
    ui.workspace.apply([](Scene& scene) { scene.setStep("attention/softmax"); });
    ui.settle();
    CHECK_FALSE(ui.find<QLineEdit>("sentence")->isReadOnly());
}

TEST_CASE("Pixels dropped anywhere else are shown by a model that reads them", "[own-picture][window]") {
    Window ui(sceneAt("attention/softmax"));
    QMimeData pixels;
    pixels.setImageData(QImage(photograph));
    dropOn(ui, pixels);
    CHECK(ui.scene().step == "explore/picture");
    CHECK(ui.slide().traces.at(0)->has({Kind::Encoder, Stage::Pixels}));
    CHECK(ui.find<QLineEdit>("sentence")->isReadOnly());
}

TEST_CASE("A lecture keeps the picture of a lesson's step", "[own-picture]") {
    const Scratch folder;
    Scene scene = sceneAt("pictures/class-token");
    scene.picture = readPicture(photograph);
    writeLecture({.slides = {LectureSlide(scene)}}, folder.filePath("a.attnlab"));
    const Scene saved = readLecture(folder.filePath("a.attnlab")).slides[0].scene();
    CHECK(saved.picture.value().width == 28);
    CHECK(buildSlide(saved).numbers->values == buildSlide(scene).numbers->values);
}

TEST_CASE("Every export of a slide shows its picture", "[own-picture]") {
    const Scene scene = orangeOn(GENERATE("pictures/problem", "explore/picture"));
    const Scratch folder;
    const Slide slide = buildSlide(scene);
    for (const char* name : {"a.png", "a.svg"})
        exportSlide(slide, folder.filePath(name), {});
    for (const char* name : {"a.pdf", "a.pptx", "a.html"})
        exportDeck({.slides = {LectureSlide(scene)}}, folder.filePath(name));
    const double share = orangeShare(QImage(folder.filePath("a.png")));
    REQUIRE(share > 0.08);
    CHECK(orangeShare(renderedSvg(folder.read("a.svg"))) == Approx(share).margin(0.01));

    REQUIRE(runProgram("pdftoppm",
                       {"-png", "-r", "50", "-singlefile", folder.filePath("a.pdf"), folder.filePath("pdf")})
                .status == 0);
    CHECK(orangeShare(QImage(folder.filePath("pdf.png"))) == Approx(share).margin(0.01));

    int drawings = 0;
    for (const ZipEntry& entry : zipEntries(folder.read("a.pptx").toStdString())) {
        if (!entry.name.starts_with("ppt/media/"))
            continue;
        const QByteArray bytes = QByteArray::fromStdString(entry.content);
        CHECK(orangeShare(entry.name.ends_with(".svg") ? renderedSvg(bytes) : QImage::fromData(bytes)) >
              0.08);
        ++drawings;
    }
    CHECK(drawings == 2);

    static const QRegularExpression embedded(R"re(data:image/png;base64,([^"]+))re");
    bool found = false;
    for (const auto& match : embedded.globalMatch(QString::fromUtf8(folder.read("a.html"))))
        if (const QImage image = QImage::fromData(QByteArray::fromBase64(match.captured(1).toLatin1()));
            image.size() == QSize(28, 28))
            found = found || orangeShare(image) == 1;
    CHECK(found); // In one piece: a browser leaves hairlines between rows.
}

TEST_CASE("The command line gives a picture or a second text to each step that has a use for it",
          "[own-picture][cli]") {
    const Scratch folder;
    const auto exported = [&](const QStringList& options) {
        const Outcome outcome = runAttnlab(QStringList{"export", "-o", folder.filePath("a.csv")} + options);
        return outcome.status == 0 ? QString::fromUtf8(folder.read("a.csv")) : outcome.err;
    };
    const QString own = exported({"--step", "pictures/patches", "--image", photograph});
    CHECK(own.contains("r6c6"));
    CHECK((own != exported({"--step", "pictures/patches"})));
    CHECK(exported({"--step", "cost/window", "--image", photograph}).contains("--image has no effect"));
    CHECK(exported({"--lesson", "cost", "--image", photograph}).contains("--image has no effect"));
    const QStringList pair{"--step", "self-attention/trained", "--text", "a car", "--second", "red"};
    CHECK(exported(pair + QStringList{"--model", "tiny-bert"}).contains("red"));
    CHECK(exported(pair).contains("--second has no effect"));
    CHECK(lectureFromCourse("pictures", orangeOn({})).slides.last().scene().picture.has_value());
}

} // namespace own_picture_test
