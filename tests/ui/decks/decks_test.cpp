#include "core/formats/arrays/zip.h"
#include "tests/ui/lectures/samples.h"
#include "tests/ui/support/window.h"
#include "ui/export/decks/deck.h"
#include "ui/window/export/deck_dialog.h"

#include <QImageReader>
#include <QProgressDialog>
#include <QPushButton>
#include <QXmlStreamReader>

namespace attnlab::test {
namespace {

using Catch::Contains;

const QString awkwardTitle = "Q & K <b>%1 \"(x)\" 一人大";

Lecture awkwardLecture() {
    Lecture lecture = readLecture(versionOneLecture);
    lecture.slides[0].setTitle(awkwardTitle);
    lecture.slides[0].setNotes("a < b\x01 %2");
    return lecture;
}

QString outputOfTool(const QString& program, const QStringList& arguments) {
    const Outcome outcome = runProgram(program, arguments);
    CHECK(outcome.err == "");
    return outcome.out;
}

/// The text of each element of that name, or one of its attributes. The XML must be well formed.
QStringList valuesInXml(const QByteArray& xml, const QString& element, const QString& attribute = {}) {
    QStringList values;
    QXmlStreamReader reader(xml);
    while (!reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == element)
            values << (attribute.isEmpty() ? reader.readElementText()
                                           : reader.attributes().value(attribute).toString());
    CHECK(reader.errorString().left(reader.hasError() ? 200 : 0) == "");
    return values;
}

struct ColourErrors {
    double mean = 0;
    int onBackground = 0; ///< How many pixels of it are off at all.
};

ColourErrors colourErrors(const QImage& got, const QImage& wanted) {
    ColourErrors errors;
    for (int y = 0; y < wanted.height(); ++y) {
        for (int x = 0; x < wanted.width(); ++x) {
            const QRgb a = got.pixel(x, y);
            const QRgb b = wanted.pixel(x, y);
            errors.mean +=
                std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) + std::abs(qBlue(a) - qBlue(b));
            errors.onBackground += b == wanted.pixel(0, 0) && a != b ? 1 : 0;
        }
    }
    errors.mean /= 3.0 * wanted.width() * wanted.height();
    return errors;
}

} // namespace

TEST_CASE("A PDF deck has a vector page and a bookmark a slide, and its text can be searched", "[decks]") {
    const Scratch folder;
    const QString path = folder.filePath("talk.pdf");
    exportDeck(awkwardLecture(), path);
    const QStringList pages = outputOfTool("pdftotext", {path, "-"}).split('\f', Qt::SkipEmptyParts);
    REQUIRE(pages.size() == 5);
    CHECK(pages[1].contains(awkwardTitle));
    CHECK(pages[4].contains("爱"));
    CHECK(outputOfTool("pdfimages", {"-list", path}).count('\n') == 2);
    const QByteArray xml = outputOfTool("pdftohtml", {"-xml", "-stdout", "-i", "-q", path}).toUtf8();
    const QByteArray outline = xml.mid(xml.indexOf("<outline>")).replace("</pdf2xml>", "");
    CHECK(valuesInXml(outline, "item").mid(1, 3) ==
          QStringList{"Attention", awkwardTitle, stepNamed("attention/question").title});
    CHECK(valuesInXml(outline, "item", "page") == QStringList{"1", "2", "2", "3", "4", "5"});
}

TEST_CASE("A PPTX deck is a sound package with titles, figures and notes", "[decks]") {
    const Scratch folder;
    exportDeck(awkwardLecture(), folder.filePath("talk.pptx"));
    QMap<QString, QByteArray> parts;
    for (const ZipEntry& entry : zipEntries(bytesOfFile(folder.filePath("talk.pptx")).toStdString()))
        parts[asText(entry.name)] = QByteArray::fromStdString(entry.content);
    const QStringList declared = valuesInXml(parts["[Content_Types].xml"], "Override", "PartName");
    for (const QString& name : parts.keys()) {
        INFO(name.toStdString());
        if (name.endsWith(".png"))
            continue;
        CHECK((!name.endsWith(".xml") || name.startsWith('[') || declared.contains('/' + name)));
        for (const QString& target : valuesInXml(parts[name], "Relationship", "Target"))
            CHECK(parts.contains(QDir::cleanPath("./" + name.section("_rels", 0, 0) + target)));
    }
    CHECK(valuesInXml(parts["ppt/presentation.xml"], "sldId", "id").size() == 5);
    CHECK(valuesInXml(parts["ppt/slides/slide2.xml"], "t").value(0) == awkwardTitle);
    CHECK(valuesInXml(parts["ppt/slides/slide2.xml"], "svgBlip", "r:embed").size() == 1);
    CHECK(QImage::fromData(parts["ppt/media/figure2.png"]).width() == 1920);
    CHECK(valuesInXml(parts["ppt/notesSlides/notesSlide2.xml"], "t").value(0) == "a < b %2");
    CHECK(valuesInXml(parts["ppt/notesSlides/notesSlide3.xml"], "t").value(0) ==
          "Answer: " + buildSlide(sceneAt("attention/question")).answer);
}

TEST_CASE("A GIF loops through every stop with transitions, in true colours", "[decks]") {
    const Scratch folder;
    const Lecture lecture = lectureFromCourse("attention", sceneAt({}));
    exportDeck(lecture, folder.filePath("lesson.gif"));
    CHECK(QFileInfo(folder.filePath("lesson.gif")).size() < 5'000'000);
    QImageReader gif(folder.filePath("lesson.gif"));
    CHECK(gif.loopCount() == -1);
    int stops = 0;
    for (std::optional<SlidePlace> at = placeOfSlide(lecture, 0, {}); at; ++stops) {
        const Slide slide = buildSlideAt(*at, lecture);
        int between = 0;
        QImage frame = gif.read();
        for (; !frame.isNull() && gif.nextImageDelay() < 500; ++between)
            frame = gif.read();
        REQUIRE(frame.size() == QSize(960, 540));
        CHECK(between == (stops == 0 ? 0 : 4));
        const ColourErrors errors = colourErrors(frame, toImage(slide.figure, {.width = 960}));
        CHECK(errors.mean < 0.5);
        CHECK(errors.onBackground == 0);
        at = nextPlace(slide, lecture, at->position, 1);
    }
    CHECK(stops > lecture.size() + 1);
}

TEST_CASE("A deck that fails or is cancelled writes nothing", "[decks]") {
    const Scratch folder;
    const QString path = folder.filePath(GENERATE("a.pdf", "a.pptx", "a.gif", "images"));
    Lecture lecture = readLecture(versionOneLecture);
    int done = 0;
    const DeckOptions stopping{.progress = [&](int count, int) { done = count; },
                               .stop = [&] { return done > 0; }};
    CHECK_THROWS_AS(exportDeck(lecture, path, stopping), Cancelled);
    CHECK(done == 1);
    lecture.slides[1] = LectureSlide(sceneAt("no/such"));
    CHECK_THROWS_WITH(exportDeck(lecture, path), Contains("Slide 2: There is no step"));
    CHECK_THROWS_WITH(exportDeck({}, path), Contains("no slides"));
    CHECK(QDir(folder.path()).isEmpty());
}

TEST_CASE("The window exports a deck in the background, and Cancel stops it", "[decks]") {
    const Scratch folder;
    Window w(sceneAt("attention/query"));
    const bool cancelling = GENERATE(false, true);
    const Lecture lecture{
        .slides = QList<LectureSlide>(cancelling ? maxLectureSlides : 2, LectureSlide(w.scene()))};
    exportDeckWithProgress(w.window, w.workspace, lecture, folder.filePath("a.pdf"));
    if (cancelling)
        QTest::mouseClick(w.window.findChild<QProgressDialog*>()->findChild<QPushButton*>(), Qt::LeftButton);
    CHECK(QTest::qWaitFor([&] { return w.message().contains(cancelling ? "cancelled" : "Saved"); }, 120'000));
    CHECK(QTest::qWaitFor([&] { return !w.window.findChild<QProgressDialog*>(); }, 120'000));
    CHECK(QFile::exists(folder.filePath("a.pdf")) == !cancelling);
}

TEST_CASE("The command line makes decks of lessons and lectures", "[decks]") {
    const Scratch folder;
    const auto run = [](const QStringList& arguments, int status) {
        const Outcome outcome = runAttnlab(QStringList{"export"} + arguments);
        CHECK(outcome.status == status);
        CHECK(outcome.out == "");
        return outcome.err;
    };
    run({"--lecture", versionOneLecture, "--width", "640px", "-o", folder.filePath("images")}, 0);
    const QDir images(folder.filePath("images"));
    CHECK(images.entryList(QDir::Files) ==
          QStringList{"00-title-page.png", "01-attention-softmax.png", "02-attention-question.png",
                      "02-attention-question_answer.png", "03-explore-heatmap.png"});
    CHECK(QImage(images.filePath("01-attention-softmax.png")).size() == QSize(640, 360));

    const QString pdf = folder.filePath("course.pdf");
    run({"--lesson", "all", "--text", "我很好。", "--lang", "zh", "-o", pdf}, 0);
    const QString text = outputOfTool("pdftotext", {pdf, "-"});
    CHECK(text.count('\f') == 1 + courseStepIds().size() + courseStepIds().filter("/question").size());
    CHECK((text.contains("解码器") && text.contains("很")));

    CHECK(run({"--lesson", "cooking", "-o", pdf}, 1).contains("There is no lesson"));
    CHECK(run({"--lesson", "attention", "-o", folder.filePath("a.svg")}, 1).contains("should end in .pdf"));
    CHECK(
        run({"--lesson", "attention", "--model", "openai-community/gpt2", "-o", pdf}, 1).contains("bundled"));
    run({"--lecture", versionOneLecture, "--text", "好", "-o", pdf}, 2);
}

} // namespace attnlab::test
