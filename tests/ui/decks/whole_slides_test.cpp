#include "core/formats/arrays/zip.h"
#include "tests/ui/support/program.h"
#include "ui/export/decks/deck.h"

#include <QRegularExpression>

namespace attnlab::test {
namespace {

QMap<QString, QString> pptxPartsOf(const Lecture& lecture, const DeckOptions& options = {}) {
    const Scratch folder;
    exportDeck(lecture, folder.filePath("a.pptx"), options);
    QMap<QString, QString> parts;
    for (const ZipEntry& entry : zipEntries(folder.read("a.pptx").toStdString()))
        parts[asText(entry.name)] = asText(entry.content);
    return parts;
}

/// Of the shapes that have a place of their own, in EMU.
QList<QRect> placesIn(const QString& slide) {
    static const QRegularExpression place(
        R"-(<a:off x="(-?\d+)" y="(-?\d+)"/><a:ext cx="(\d+)" cy="(\d+)"/>)-");
    QList<QRect> places;
    for (const QRegularExpressionMatch& found : place.globalMatch(slide))
        places << QRect(found.captured(1).toInt(), found.captured(2).toInt(), found.captured(3).toInt(),
                        found.captured(4).toInt());
    return places;
}

} // namespace

TEST_CASE("A PPTX keeps the model's output, and has the title only as text", "[decks]") {
    const Lecture lecture{.slides = {LectureSlide(sceneAt("explore/heatmap"))}};
    const auto parts = pptxPartsOf(lecture, {.picture = PictureOptions{.outlineText = false}});
    const QString drawn = parts["ppt/media/figure1.svg"].section("</title>", 1);
    CHECK(drawn.contains("i like to eat onions."));
    CHECK(!drawn.contains("layer 0, head 0"));
    CHECK(parts["ppt/slides/slide1.xml"].contains("layer 0, head 0"));
    CHECK(parts["ppt/_rels/presentation.xml.rels"].contains("relationships/presProps"));
    CHECK(parts["ppt/presProps.xml"].contains("<p:presentationPr"));
    CHECK(!pptxPartsOf(lecture, {.title = false})["ppt/slides/slide1.xml"].contains("layer 0, head 0"));
}

TEST_CASE("A long title in a PPTX is set smaller, above the picture, and no word is lost", "[decks]") {
    const int repeats = GENERATE(3, 9, 400);
    const QString title = QString("Why the weights of a row sum to one. ").repeated(repeats) + "End";
    Lecture lecture{.slides = {LectureSlide(sceneAt("attention/softmax"))}};
    lecture.slides[0].setTitle(title);
    const auto parts = pptxPartsOf(lecture, {.picture = PictureOptions{.width = 160}});
    const QString slide = parts["ppt/slides/slide1.xml"];
    const QList<QRect> places = placesIn(slide);
    REQUIRE(places.size() == 2);
    CHECK(!places[0].intersects(places[1]));
    // Arial Bold's running text is about half as wide as it is high, and its lines are 1.2 apart.
    const double size = 127 * QRegularExpression(R"-( sz="(\d+)")-").match(slide).captured(1).toDouble();
    const double characters = QRegularExpression("<a:t>(.*?)</a:t>").match(slide).capturedLength(1);
    CHECK(size >= 14 * 12'700);
    CHECK(std::ceil(characters * 0.52 * size / places[0].width()) * 1.2 * size <= places[0].height());
    CHECK(parts[repeats < 100 ? "ppt/slides/slide1.xml" : "ppt/notesSlides/notesSlide1.xml"].contains(title));
}

TEST_CASE("Every deck format shows all of a slide that its notices make taller", "[decks]") {
    const Scratch folder;
    const Scene scene = sceneAt("explore/heatmap", "我喜欢吃洋葱。", "en-fr");
    const Lecture lecture{.slides = {LectureSlide(scene)}};
    const Figure figure = buildSlide(scene).figure;
    REQUIRE(figure.frame.height() > slideSize.height());

    exportDeck(lecture, folder.filePath("a.pdf"));
    const QString page = runProgram("pdftotext", {folder.filePath("a.pdf"), "-"}).out;
    CHECK((page.contains("looks Chinese") && page.contains("Trained model")));

    const QRect picture = placesIn(pptxPartsOf(lecture)["ppt/slides/slide1.xml"]).at(0);
    CHECK(QRect(0, 0, 12'192'000, 6'858'001).contains(picture));

    exportDeck(lecture, folder.path(), {.picture = PictureOptions{.width = 1280}});
    CHECK(QImage(folder.filePath("01-explore-heatmap.png")).size() == figure.frame.size().toSize());

    // The footer is the lowest ink: it is near the bottom edge, and doesn't run over it.
    exportDeck(lecture, folder.filePath("a.gif"));
    const QImage frame(folder.filePath("a.gif"));
    int lowestInk = 0;
    for (int y = 0; y < frame.height(); ++y)
        for (int x = 0; x < frame.width(); ++x)
            lowestInk = frame.pixel(x, y) == frame.pixel(0, 0) ? lowestInk : y;
    CHECK((lowestInk > frame.height() - 16 && lowestInk < frame.height() - 2));
}

} // namespace attnlab::test
