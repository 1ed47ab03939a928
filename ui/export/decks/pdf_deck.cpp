#include "ui/course/course.h"
#include "ui/export/decks/sheets.h"
#include "ui/export/decks/writers.h"
#include "ui/export/pdf_text.h"
#include "ui/figures/paint.h"
#include "ui/words/i18n.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

#include <qpdf/qpdf-c.h>

namespace attnlab {
namespace {

struct PageFacts {
    QString title;
    QString lesson; ///< Empty for a slide from outside the course.
    std::size_t page = 0;
};

struct Bookmark {
    QString title;
    std::size_t page = 0;
    std::vector<Bookmark> children;
};

QString lessonTitleOf(const Scene& scene) {
    for (const Chapter& lesson : course())
        if (scene.chapter() == lesson.name)
            return i18n(lesson.title);
    return {};
}

/// One for each page, under those of their lessons if there are several.
std::vector<Bookmark> bookmarksFor(const std::vector<PageFacts>& pages) {
    std::vector<Bookmark> bookmarks;
    for (std::size_t i = 0; i < pages.size(); ++i) {
        const PageFacts& page = pages[i];
        if (!page.lesson.isEmpty() && (i == 0 || pages[i - 1].lesson != page.lesson))
            bookmarks.push_back({page.lesson, page.page});
        (page.lesson.isEmpty() ? bookmarks : bookmarks.back().children).push_back({page.title, page.page});
    }
    return bookmarks.size() == 1 && !bookmarks[0].children.empty() ? bookmarks[0].children : bookmarks;
}

/// Adds what Qt can't write to a finished PDF. It uses qpdf's C interface: Clang rejects the C++ one as
/// C++20.
class PdfEditor {
public:
    explicit PdfEditor(const QByteArray& bytes) : pdf_(qpdf_init()) {
        qpdf_silence_errors(pdf_);
        qpdf_read_memory(pdf_, "deck", bytes.constData(), static_cast<std::size_t>(bytes.size()), "");
    }
    ~PdfEditor() { qpdf_cleanup(&pdf_); }
    Q_DISABLE_COPY_MOVE(PdfEditor)

    void setBookmarks(const std::vector<Bookmark>& bookmarks) {
        const qpdf_oh outlines = newObject("<< /Type /Outlines >>");
        addBookmarks(outlines, bookmarks, true);
        set(qpdf_get_root(pdf_), "/Outlines", outlines);
        set(qpdf_get_root(pdf_), "/PageMode", qpdf_oh_new_name(pdf_, "/UseOutlines"));
    }

    std::string bytes() {
        const bool sound = !qpdf_has_error(pdf_) && (qpdf_init_write_memory(pdf_) & QPDF_ERRORS) == 0;
        if (!sound || (qpdf_write(pdf_) & QPDF_ERRORS) != 0)
            throw Error("The PDF’s bookmarks could not be written: %1",
                        qpdf_get_error_full_text(pdf_, qpdf_get_error(pdf_)));
        return {reinterpret_cast<const char*>(qpdf_get_buffer(pdf_)), qpdf_get_buffer_length(pdf_)};
    }

private:
    qpdf_oh newObject(const char* source) {
        return qpdf_make_indirect_object(pdf_, qpdf_oh_parse(pdf_, source));
    }
    qpdf_oh text(const QString& words) {
        return qpdf_oh_new_unicode_string(pdf_, words.toUtf8().constData());
    }
    void set(qpdf_oh object, const char* key, qpdf_oh value) {
        qpdf_oh_replace_key(pdf_, object, key, value);
    }

    qpdf_oh list(std::initializer_list<qpdf_oh> items) {
        const qpdf_oh array = qpdf_oh_new_array(pdf_);
        for (const qpdf_oh item : items)
            qpdf_oh_append_item(pdf_, array, item);
        return array;
    }

    /// Links the items in a chain under `parent`. Their own children start closed.
    void addBookmarks(qpdf_oh parent, const std::vector<Bookmark>& bookmarks, bool open) {
        std::optional<qpdf_oh> previous;
        for (const Bookmark& bookmark : bookmarks) {
            const qpdf_oh item = newObject("<< >>");
            set(item, "/Title", text(bookmark.title));
            set(item, "/Parent", parent);
            set(item, "/Dest", list({qpdf_get_page_n(pdf_, bookmark.page), qpdf_oh_new_name(pdf_, "/Fit")}));
            set(previous.value_or(parent), previous ? "/Next" : "/First", item);
            if (previous)
                set(item, "/Prev", *previous);
            set(parent, "/Last", item);
            if (!bookmark.children.empty())
                addBookmarks(item, bookmark.children, false);
            previous = item;
        }
        set(parent, "/Count",
            qpdf_oh_new_integer(pdf_, open ? std::ssize(bookmarks) : -std::ssize(bookmarks)));
    }

    qpdf_data pdf_;
};

std::string withBookmarks(const QByteArray& plain, const std::vector<PageFacts>& pages) {
    PdfEditor pdf(plain);
    pdf.setBookmarks(bookmarksFor(pages));
    return pdf.bytes();
}

} // namespace

std::string pdfDeck(const Lecture& lecture, const DeckOptions& options) {
    const double inches = options.picture.value_or(PictureOptions{}).inches();
    if (!(inches >= 1 && inches <= 200))
        throw Error("A PDF page must be between 1 and 200 inches wide.");
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    writer.setTitle(lecture.title);
    writer.setCreator("Attention Lab");
    const QSizeF shape = options.notes ? notesSheetSize : slideSize;
    writer.setPageSize(
        QPageSize(shape * (inches / shape.width()), QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    QPainter painter(&writer);
    std::vector<PageFacts> pages;
    const QRectF page(0, 0, writer.width(), writer.height());
    std::size_t pageCount = 0;
    forEachPage(lecture, options, [&](const Slide& slide, DeckPage which) {
        const bool isAnswer = which.role == DeckPage::Role::Answer;
        pages.push_back({isAnswer ? i18n("Answer") : slide.title, lessonTitleOf(slide.scene), pageCount});
        const bool numbered = which.role != DeckPage::Role::Title && options.numbersSlidesOf(lecture);
        const QString number = numbered ? asText(which.position + 1) : QString();
        // The question's page has had the notes.
        const std::vector<PdfSheet> sheets =
            options.notes ? notesSheets(*options.theme, isAnswer ? QString() : slide.notes, number)
                          : std::vector{slideSheet(*options.theme, number)};
        for (const PdfSheet& sheet : sheets) {
            if (pageCount++ > 0)
                writer.newPage();
            painter.fillRect(page, options.theme->background);
            if (!sheet.slidePlace.isEmpty())
                paint(painter, slide.figure, fitInto(sheet.around, page).mapRect(sheet.slidePlace),
                      Surface::Vectors);
            paint(painter, sheet.around, page, Surface::Vectors);
        }
    });
    painter.end();
    return withBookmarks(searchable(file.data()), pages);
}

} // namespace attnlab
