#include "core/io/arrays/zip.h"
#include "ui/export/decks/pptx_parts.h"
#include "ui/export/decks/writers.h"
#include "ui/figures/paint.h"
#include "ui/scene/i18n.h"

namespace attnlab {
namespace {

/// The files of the archive, with their content types and their relations to each other.
class Package {
public:
    void addFile(const QString& name, const QByteArray& content) {
        entries_.push_back({name.toStdString(), content.toStdString()});
    }

    void addPart(const QString& name, const QString& kind, const QString& xml,
                 const QList<pptx::Relation>& relations = {}) {
        kinds_.append({name, kind});
        addFile(name, xml.toUtf8());
        if (!relations.isEmpty())
            addFile(name.section('/', 0, -2) + "/_rels/" + name.section('/', -1) + ".rels",
                    pptx::relations(relations).toUtf8());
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
    package.addPart("ppt/slideMasters/slideMaster1.xml", "slideMaster", pptx::slideMaster(),
                    {{"slideLayout", "../slideLayouts/slideLayout1.xml"}, {"theme", "../theme/theme1.xml"}});
    package.addPart("ppt/slideLayouts/slideLayout1.xml", "slideLayout", pptx::slideLayout(),
                    {{"slideMaster", "../slideMasters/slideMaster1.xml"}});
    package.addPart("ppt/notesMasters/notesMaster1.xml", "notesMaster", pptx::notesMaster(),
                    {{"theme", "../theme/theme2.xml"}});
}

QString speakerNotes(const Slide& slide) {
    QStringList paragraphs{slide.notes};
    if (!slide.answer.isEmpty())
        paragraphs.prepend(i18n("Answer: %1", slide.answer));
    paragraphs.removeAll(QString());
    return paragraphs.isEmpty() ? slide.caption : paragraphs.join("\n\n");
}

void addSlide(Package& package, const Slide& slide, const QString& number, const PictureOptions& options) {
    constexpr double belowTitle = 628'650;
    const QRectF room(0, belowTitle, pptx::slideExtent.width(), pptx::slideExtent.height() - belowTitle);
    const QRect place = fitInto(slide.figure, room).mapRect(slide.figure.frame).toRect();
    package.addFile("ppt/media/figure" + number + ".png", toPng(slide.figure, options));
    package.addFile("ppt/media/figure" + number + ".svg", toSvg(slide.figure, slide.title, options));
    package.addPart("ppt/slides/slide" + number + ".xml", "slide",
                    pptx::slide(slide.title, slide.caption, place),
                    {{"image", "../media/figure" + number + ".png"},
                     {"image", "../media/figure" + number + ".svg"},
                     {"slideLayout", "../slideLayouts/slideLayout1.xml"},
                     {"notesSlide", "../notesSlides/notesSlide" + number + ".xml"}});
    package.addPart("ppt/notesSlides/notesSlide" + number + ".xml", "notesSlide",
                    pptx::notes(speakerNotes(slide)),
                    {{"notesMaster", "../notesMasters/notesMaster1.xml"},
                     {"slide", "../slides/slide" + number + ".xml"}});
}

} // namespace

std::string pptxDeck(const Lecture& lecture, const DeckOptions& options) {
    Package package;
    package.addFile("_rels/.rels", pptx::relations({{"officeDocument", "ppt/presentation.xml"},
                                                    {"core-properties", "docProps/core.xml"}})
                                       .toUtf8());
    package.addPart("docProps/core.xml", "core-properties", pptx::properties(lecture.title));
    addMasters(package, *options.theme);
    QList<pptx::Relation> relations{{"slideMaster", "slideMasters/slideMaster1.xml"},
                                    {"notesMaster", "notesMasters/notesMaster1.xml"},
                                    {"theme", "theme/theme1.xml"}};
    const Look untitled{.theme = options.theme, .title = false};
    forEachSlide(lecture, options, untitled, [&](const Slide& slide, int position) {
        const QString number = asText(position + 1);
        addSlide(package, slide, number, options.picture.value_or(PictureOptions{}));
        relations.append({"slide", "slides/slide" + number + ".xml"});
    });
    package.addPart("ppt/presentation.xml", "presentation.main", pptx::presentation(lecture.size()),
                    relations);
    return std::move(package).zipped();
}

} // namespace attnlab
