#include "core/formats/arrays/zip.h"
#include "tests/ui/support/program.h"
#include "ui/export/decks/deck.h"
#include "ui/export/decks/pptx_parts.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace attnlab::test::editable {
namespace {

using Parts = QMap<QString, QByteArray>;

Parts partsIn(const Scratch& folder, const QString& name) {
    Parts parts;
    for (const ZipEntry& entry : zipEntries(folder.read(name).toStdString()))
        parts[asText(entry.name)] = QByteArray::fromStdString(entry.content);
    return parts;
}

struct Placeholder {
    QString index;
    QStringList lines;
    QRect place;
};

/// By type.
QMap<QString, Placeholder> placeholdersIn(const QByteArray& part) {
    QMap<QString, Placeholder> found;
    QString type;
    QXmlStreamReader xml(part);
    const auto number = [&](const char* name) { return xml.attributes().value(name).toInt(); };
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::EndElement && xml.name() == u"sp")
            type.clear();
        if (xml.isStartElement() && xml.name() == u"ph")
            found[type = xml.attributes().value("type").toString()].index =
                xml.attributes().value("idx").toString();
        if (!xml.isStartElement() || type.isEmpty())
            continue;
        if (xml.name() == u"off")
            found[type].place.moveTo(number("x"), number("y"));
        else if (xml.name() == u"ext")
            found[type].place.setSize({number("cx"), number("cy")});
        else if (xml.name() == u"t")
            found[type].lines << xml.readElementText();
    }
    CHECK_FALSE(xml.hasError());
    return found;
}

Lecture twoSlides() {
    return {
        .title = "Week <6>",
        .slides = {LectureSlide(sceneAt("attention/question")), LectureSlide(sceneAt("explore/heatmap"))}};
}

QStringList pdfPages(const QString& path) {
    return runProgram("pdftotext", {"-layout", path, "-"}).out.split('\f', Qt::SkipEmptyParts);
}

} // namespace

TEST_CASE("A PPTX has its words in its layouts' placeholders, and not in its pictures", "[decks]") {
    const Scratch folder;
    exportDeck(twoSlides(), folder.filePath("a.pptx"),
               {.picture = PictureOptions{.width = 160, .outlineText = false}});
    const Parts parts = partsIn(folder, "a.pptx");
    CHECK(placeholdersIn(parts["ppt/slides/slide1.xml"])["ctrTitle"].lines == QStringList{"Week <6>"});
    CHECK_FALSE(parts["ppt/slides/slide1.xml"].contains("<p:pic>"));

    Scene answered = sceneAt("attention/question");
    answered.answerRevealed = true;
    const auto layout = placeholdersIn(parts["ppt/slideLayouts/slideLayout1.xml"]);
    for (int page = 2;
         const Scene& scene : {sceneAt("attention/question"), answered, sceneAt("explore/heatmap")}) {
        const Slide live = buildSlide(scene);
        const auto boxes = placeholdersIn(parts["ppt/slides/slide" + asText(page) + ".xml"]);
        CHECK(boxes["title"].lines == QStringList{live.title});
        CHECK(boxes["body"].lines == QStringList{live.caption});
        CHECK(boxes["sldNum"].lines == QStringList{asText(page - 1)});
        for (const QString& type : boxes.keys())
            CHECK((layout.contains(type) && layout[type].index == boxes[type].index));
        const QString drawn =
            QString(parts["ppt/media/figure" + asText(page++) + ".svg"]).section("</title>", 1);
        CHECK((drawn.contains("Trained model") && !drawn.contains(live.caption.left(20)) &&
               !drawn.contains(live.title.left(20))));
    }

    // The pictures are placed by these, and the text by the layouts.
    const auto titleLayout = placeholdersIn(parts["ppt/slideLayouts/slideLayout2.xml"]);
    CHECK(placeholdersIn(parts["ppt/slideMasters/slideMaster1.xml"])["title"].place == pptx::titleBox.place);
    CHECK(layout["body"].place == pptx::captionBox.place);
    CHECK(titleLayout["ctrTitle"].place == pptx::deckTitleBox.place);
    CHECK(titleLayout["subTitle"].place == pptx::subtitleBox.place);
}

TEST_CASE("One figure carries the lecturer's title, or is the picture alone", "[decks][cli]") {
    const Scratch folder;
    const auto run = [&](const QString& name, const QStringList& flags) {
        return runAttnlab(
                   QStringList{"export", "--view", "heatmap", "--lang", "en", "-o", folder.filePath(name)} +
                   flags)
            .status;
    };
    REQUIRE(run("own.pptx", {"--title", "Query & key"}) == 0);
    const auto own = placeholdersIn(partsIn(folder, "own.pptx")["ppt/slides/slide1.xml"]);
    CHECK((own["title"].lines == QStringList{"Query & key"} && !own.contains("sldNum")));
    REQUIRE(run("own.pdf", {"--title", "Query & key"}) == 0);
    const QString page = pdfPages(folder.filePath("own.pdf")).at(0);
    CHECK((page.trimmed().startsWith("Query & key") && page.contains("layer 0, head 0")));

    REQUIRE(run("bare.pptx", {"--no-title", "--no-caption"}) == 0);
    const QByteArray bare = partsIn(folder, "bare.pptx")["ppt/slides/slide1.xml"];
    CHECK((bare.contains("<p:pic>") && !bare.contains("<p:sp>")));
    CHECK(run("a.pdf", {"--title", "Q", "--no-title"}) == 2);
    CHECK(run("a.csv", {"--title", "Q"}) == 1);
    CHECK(run("a.png", {"--notes"}) == 1);
}

TEST_CASE("A PDF's pages have their slides' numbers, and can have all of their notes", "[decks]") {
    const Scratch folder;
    Lecture lecture = twoSlides();
    exportDeck(lecture, folder.filePath("a.pdf"));
    const QString corner = runProgram("pdftotext", {"-x", "932", "-y", "510", "-W", "28", "-H", "30",
                                                    folder.filePath("a.pdf"), "-"})
                               .out.remove('\n');
    CHECK(corner == "\f1\f1\f2\f");

    QStringList notes;
    for (int line = 0; line < 60; ++line)
        notes << "Remark " + asText(line) + " 人 <b>";
    lecture.slides[0].setNotes(notes.join('\n'));
    exportDeck(lecture, folder.filePath("notes.pdf"), {.notes = true});
    const QStringList pages = pdfPages(folder.filePath("notes.pdf"));
    REQUIRE(pages.size() == 5);
    const QString question = (pages[1] + pages[2]).simplified();
    for (const QString& note : notes)
        CHECK(question.contains(note));
    CHECK_FALSE(pages[3].contains("Remark"));
    const QString outline =
        runProgram("pdftohtml", {"-xml", "-stdout", "-i", "-q", folder.filePath("notes.pdf")}).out;
    CHECK(outline.contains(R"(<item page="4">Answer</item>)"));
}

} // namespace attnlab::test::editable
