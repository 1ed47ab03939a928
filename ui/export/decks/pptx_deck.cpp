#include "core/formats/arrays/zip.h"
#include "ui/course/catalogue.h"
#include "ui/export/decks/pptx_parts.h"
#include "ui/export/decks/writers.h"
#include "ui/figures/paint.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

const pptx::Relation figureLayout{"slideLayout", "../slideLayouts/slideLayout1.xml"};
const pptx::Relation titleLayout{"slideLayout", "../slideLayouts/slideLayout2.xml"};

/// The files of the archive, with their content types and their relations to each other.
class Package {
public:
    void addFile(const QString& name, const QByteArray& content) {
        entries_.push_back({name.toStdString(), content.toStdString()});
    }

    void addPart(const QString& name, const QString& kind, const QByteArray& xml,
                 const QList<pptx::Relation>& relations = {}) {
        kinds_.append({name, kind});
        addFile(name, xml);
        if (!relations.isEmpty())
            addFile(name.section('/', 0, -2) + "/_rels/" + name.section('/', -1) + ".rels",
                    pptx::relations(relations));
    }

    std::string zipped() && {
        entries_.insert(entries_.begin(), {"[Content_Types].xml", pptx::contentTypes(kinds_).toStdString()});
        return zipArchive(entries_);
    }

private:
    std::vector<ZipEntry> entries_;
    QList<std::pair<QString, QString>> kinds_;
};

void addMasters(Package& package, const Theme& theme) {
    for (const char* name : {"ppt/theme/theme1.xml", "ppt/theme/theme2.xml"})
        package.addPart(name, "theme", pptx::theme(theme));
    package.addPart("ppt/slideMasters/slideMaster1.xml", "slideMaster", pptx::fixedPart("slideMaster"),
                    {figureLayout, titleLayout, {"theme", "../theme/theme1.xml"}});
    for (const auto& [layout, part] : {std::pair(figureLayout, "slideLayout"), {titleLayout, "titleLayout"}})
        package.addPart("ppt" + layout.target.mid(2), "slideLayout", pptx::fixedPart(part),
                        {{"slideMaster", "../slideMasters/slideMaster1.xml"}});
    package.addPart("ppt/notesMasters/notesMaster1.xml", "notesMaster", pptx::fixedPart("notesMaster"),
                    {{"theme", "../theme/theme2.xml"}});
    package.addPart("ppt/presProps.xml", "presProps", pptx::fixedPart("presProps"));
}

QString speakerNotes(const Slide& slide, const pptx::SlideContent& content) {
    QStringList paragraphs;
    // What was too long for its box.
    if (content.title && content.title->text != slide.title)
        paragraphs << slide.title;
    if (content.body && content.body->text != slide.caption)
        paragraphs << slide.caption;
    if (!slide.answer.isEmpty())
        paragraphs << i18n("Answer: %1", slide.answer);
    paragraphs << slide.notes;
    paragraphs.removeAll(QString());
    return paragraphs.join("\n\n");
}

/// PowerPoint shrinks text only once it is edited, so a long one is set smaller here, in a taller box.
pptx::TextBox fittedInto(const pptx::TextBox& usual, const QString& text) {
    constexpr int smallestPoints = 14;
    constexpr int mostLines = 6;
    constexpr int mostCharacters = 2000;
    constexpr double pitch = 1.35;
    constexpr double leastRoom = 58;
    const bool bold = usual.type != pptx::captionBox.type;
    // It is measured in the figures' font and shown in Arial, whose bold capitals are wider.
    const double width = (bold ? 0.85 : 1) * usual.place.width() / pptx::emuPerPoint;
    const double room = std::max(leastRoom, 1.0 * usual.place.height() / pptx::emuPerPoint);
    pptx::TextBox box{usual.type, usual.points, usual.place, text};
    QStringList lines;
    const auto height = [&] { return pitch * box.points * static_cast<double>(lines.size()); };
    for (;; box.points -= 2) {
        lines = wrapped(text.left(mostCharacters), {box.points, {}, bold}, width);
        if (height() <= room || box.points == smallestPoints)
            break;
    }
    if (lines.size() > mostLines) {
        box.text = text.left(lines.mid(0, mostLines).join(QString()).size()) + "…";
        lines.resize(mostLines);
    }
    box.place.setHeight(std::max(box.place.height(), qRound(height() * pptx::emuPerPoint)));
    box.changed = box.points != usual.points || box.place != usual.place;
    return box;
}

QRectF roomBetween(const std::optional<pptx::TextBox>& title, const std::optional<pptx::TextBox>& caption) {
    QRectF room({}, pptx::slideExtent);
    if (title)
        room.setTop(QRectF(title->place).bottom());
    if (caption)
        room.setBottom(caption->place.top());
    return room;
}

/// The figure without the words that the slide has as text.
PageSetup setupOfFigure(const Scene& scene, const DeckOptions& options) {
    PageSetup setup = options.setup();
    setup.titleApart = options.title;
    setup.caption = false;
    // Other slides crop their page. A lesson fills it, and its labels would shrink to fit the
    // room.
    if (courseStepIds().contains(scene.step)) {
        const QRectF room = roomBetween(options.title ? std::optional(pptx::titleBox) : std::nullopt,
                                        options.caption ? std::optional(pptx::captionBox) : std::nullopt);
        setup.size = room.size() * (slideSize.width() / room.width());
    }
    return setup;
}

pptx::SlideContent titleSlideContent(const Slide& slide, const Lecture& lecture) {
    pptx::SlideContent content{.title = fittedInto(pptx::deckTitleBox, slide.title),
                               .body = pptx::subtitleBox};
    content.body->text = titlePageLines(lecture).join('\n');
    return content;
}

pptx::SlideContent figureSlideContent(const Slide& slide, const DeckOptions& options) {
    pptx::SlideContent content{.description = slide.caption.isEmpty() ? slide.title : slide.caption};
    if (options.title)
        content.title = fittedInto(pptx::titleBox, slide.title);
    if (options.caption && !slide.caption.isEmpty()) {
        content.body = fittedInto(pptx::captionBox, slide.caption);
        content.body->place.moveBottom(pptx::captionBox.place.bottom());
    }
    content.picture =
        fitInto(slide.figure, roomBetween(content.title, content.body)).mapRect(slide.figure.frame).toRect();
    return content;
}

void addSlide(Package& package, const Slide& slide, const pptx::SlideContent& content, const QString& number,
              const DeckOptions& options) {
    QList<pptx::Relation> relations{titleLayout};
    if (!content.picture.isNull()) {
        const PictureOptions picture = options.picture.value_or(PictureOptions{});
        const QString stem = "/media/figure" + number;
        package.addFile("ppt" + stem + ".png", toPng(slide.figure, picture));
        package.addFile("ppt" + stem + ".svg", toSvg(slide.figure, slide.title, picture));
        relations = {{"image", ".." + stem + ".png"}, {"image", ".." + stem + ".svg"}, figureLayout};
    }
    relations.append({"notesSlide", "../notesSlides/notesSlide" + number + ".xml"});
    package.addPart("ppt/slides/slide" + number + ".xml", "slide", pptx::slide(content), relations);
    package.addPart("ppt/notesSlides/notesSlide" + number + ".xml", "notesSlide",
                    pptx::notes(speakerNotes(slide, content)),
                    {{"notesMaster", "../notesMasters/notesMaster1.xml"},
                     {"slide", "../slides/slide" + number + ".xml"}});
}

} // namespace

std::string pptxDeck(const Lecture& lecture, const DeckOptions& options) {
    Package package;
    package.addFile("_rels/.rels", pptx::relations({{"officeDocument", "ppt/presentation.xml"},
                                                    {"core-properties", "docProps/core.xml"}}));
    package.addPart("docProps/core.xml", "core-properties", pptx::properties(lecture.title));
    addMasters(package, *options.theme);
    QList<pptx::Relation> relations{{"slideMaster", "slideMasters/slideMaster1.xml"},
                                    {"notesMaster", "notesMasters/notesMaster1.xml"}};
    int count = 0;
    int firstNumber = 1;
    const auto addPage = [&](const Slide& slide, DeckPage page) {
        const bool isTitle = page.role == DeckPage::Role::Title;
        pptx::SlideContent content =
            isTitle ? titleSlideContent(slide, lecture) : figureSlideContent(slide, options);
        if (isTitle)
            firstNumber = 0;
        else if (options.numbersSlidesOf(lecture))
            content.number = firstNumber + count;
        const QString number = asText(++count);
        addSlide(package, slide, content, number, options);
        relations.append({"slide", "slides/slide" + number + ".xml"});
    };
    forEachPage(lecture, options, addPage, [&](const Scene& scene) { return setupOfFigure(scene, options); });
    relations << pptx::Relation{"theme", "theme/theme1.xml"} << pptx::Relation{"presProps", "presProps.xml"};
    package.addPart("ppt/presentation.xml", "presentation.main", pptx::presentation(count, firstNumber),
                    relations);
    return std::move(package).zipped();
}

} // namespace attnlab
