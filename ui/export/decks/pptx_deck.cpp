#include "core/formats/arrays/zip.h"
#include "ui/export/decks/pptx_parts.h"
#include "ui/export/decks/writers.h"
#include "ui/figures/paint.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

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
                    {{"slideLayout", "../slideLayouts/slideLayout1.xml"}, {"theme", "../theme/theme1.xml"}});
    package.addPart("ppt/slideLayouts/slideLayout1.xml", "slideLayout", pptx::fixedPart("slideLayout"),
                    {{"slideMaster", "../slideMasters/slideMaster1.xml"}});
    package.addPart("ppt/notesMasters/notesMaster1.xml", "notesMaster", pptx::fixedPart("notesMaster"),
                    {{"theme", "../theme/theme2.xml"}});
    package.addPart("ppt/presProps.xml", "presProps", pptx::fixedPart("presProps"));
}

QString speakerNotes(const Slide& slide) {
    QStringList paragraphs{slide.notes};
    if (!slide.answer.isEmpty())
        paragraphs.prepend(i18n("Answer: %1", slide.answer));
    paragraphs.removeAll(QString());
    return paragraphs.isEmpty() ? slide.caption : paragraphs.join("\n\n");
}

/// PowerPoint shrinks a title only once it is edited, so a long one is set smaller here, in a taller box.
pptx::Title fittedTitle(const QString& text) {
    constexpr int smallestPoints = 14;
    constexpr int mostLines = 6;
    constexpr int mostCharacters = 2000;
    constexpr double pitch = 1.35;
    constexpr double usualMostHeight = 58;
    // It is measured in the figures' font and shown in Arial, whose capitals are wider.
    constexpr double safeShare = 0.85;
    pptx::Title title{text};
    const double width = safeShare * title.place.width() / pptx::emuPerPoint;
    QStringList lines;
    const auto height = [&] { return pitch * title.points * static_cast<double>(lines.size()); };
    for (;; title.points -= 2) {
        lines = wrapped(text.left(mostCharacters), {title.points, {}, true}, width);
        if (height() <= usualMostHeight || title.points == smallestPoints)
            break;
    }
    if (lines.size() > mostLines) {
        title.text = text.left(lines.mid(0, mostLines).join(QString()).size()) + "…";
        lines.resize(mostLines);
    }
    title.place.setHeight(std::max(title.place.height(), qRound(height() * pptx::emuPerPoint)));
    return title;
}

void addSlide(Package& package, const Slide& slide, const QString& number, const DeckOptions& options) {
    const auto title = options.title ? std::optional(fittedTitle(slide.title)) : std::nullopt;
    const bool shortened = title && title->text != slide.title;
    const QString notes = (shortened ? slide.title + "\n\n" : QString()) + speakerNotes(slide);
    const Figure& figure = slide.figure;
    QRectF room({}, pptx::slideExtent);
    room.setTop(title ? QRectF(title->place).bottom() : 0);
    const QRect place = fitInto(figure, room).mapRect(figure.frame).toRect();
    const PictureOptions picture = options.picture.value_or(PictureOptions{});
    package.addFile("ppt/media/figure" + number + ".png", toPng(figure, picture));
    package.addFile("ppt/media/figure" + number + ".svg", toSvg(figure, slide.title, picture));
    package.addPart("ppt/slides/slide" + number + ".xml", "slide", pptx::slide(title, slide.caption, place),
                    {{"image", "../media/figure" + number + ".png"},
                     {"image", "../media/figure" + number + ".svg"},
                     {"slideLayout", "../slideLayouts/slideLayout1.xml"},
                     {"notesSlide", "../notesSlides/notesSlide" + number + ".xml"}});
    package.addPart("ppt/notesSlides/notesSlide" + number + ".xml", "notesSlide", pptx::notes(notes),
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
    forEachPage(
        lecture, options,
        [&](const Slide& slide, DeckPage) {
            const QString number = asText(++count);
            addSlide(package, slide, number, options);
            relations.append({"slide", "slides/slide" + number + ".xml"});
        },
        options.title);
    relations << pptx::Relation{"theme", "theme/theme1.xml"} << pptx::Relation{"presProps", "presProps.xml"};
    package.addPart("ppt/presentation.xml", "presentation.main", pptx::presentation(count), relations);
    return std::move(package).zipped();
}

} // namespace attnlab
