#include "ui/course/markdown_lecture.h"

#include "core/formats/arrays/encoding.h"
#include "core/io/files.h"
#include "ui/course/lecture_file.h"
#include "ui/course/own_words.h"
#include "ui/course/scene_link.h"
#include "ui/formulas/formula.h"
#include "ui/library/choices.h"
#include "ui/markdown/blocks.h"
#include "ui/markdown/pieces.h"
#include "ui/markdown/slides.h"
#include "ui/own/controls.h"
#include "ui/own/pictures.h"
#include "ui/words/resources.h"

namespace attnlab {
namespace {

using BlockKind = markdown::Block::Kind;

/// Two lines under a figure.
constexpr int longestCaption = 170;

template <class Work>
auto onLine(int line, const Work& work) {
    try {
        return work();
    } catch (const Error& failure) {
        throw Error("Line %1: %2", line, describe(failure));
    }
}

bool isLiveFigure(const markdown::Span& span) {
    return span.kind == markdown::Span::Kind::Picture && span.text.startsWith(linkScheme);
}

/// Whether a title or a caption, which have one look, would lose nothing of it.
bool isPlainWords(const markdown::Block& block) {
    return std::ranges::all_of(block.spans, [](const markdown::Span& span) {
        return span.kind == markdown::Span::Kind::Break ||
               (span.kind == markdown::Span::Kind::Text && span.emphasis == markdown::Emphasis{});
    });
}

/// So that a fault is found while its line is known.
void tryFormulasIn(const markdown::Blocks& blocks) {
    using Kind = markdown::Span::Kind;
    for (const markdown::Span& span : markdown::spansIn(blocks))
        if (span.kind == Kind::Formula || span.kind == Kind::DisplayedFormula)
            typesetLatex(span.text, true, 1, {}, span.line);
}

QString withoutLiveFigure(QString text) {
    for (const markdown::Piece& piece : markdown::piecesOf(text))
        if (piece.kind == markdown::Piece::Kind::Picture && piece.content.startsWith(linkScheme))
            return text.remove(piece.start, piece.end - piece.start);
    throw Error("Write a live figure’s address in its place, as in ![](attnlab:attention/softmax).");
}

/// Only the first line's own indentation means something.
QString withoutBlankEnds(QString text) {
    const QString words = text.trimmed();
    const qsizetype start = text.indexOf(words);
    text.truncate(start + words.size());
    return text.mid(text.lastIndexOf('\n', start) + 1);
}

class MarkdownReader {
public:
    MarkdownReader(const QString& path, QStringList* files) : path_(path), files_(files) {}

    Lecture lecture(const QString& text) {
        const markdown::Document document = markdown::documentOf(text, maxLectureSlides);
        Lecture lecture{.title = document.frontMatter.value("title"), .otherFields = {{"titlePage", false}}};
        for (const markdown::SlideSource& source : document.slides) {
            lecture.slides << slideOf(source, lecture.slides.isEmpty());
            lecture.slides.last().setNotes(source.notes);
        }
        if (lecture.title.isEmpty())
            lecture.title = firstHeading_;
        return lecture;
    }

private:
    QJsonObject picturesIn(const markdown::Blocks& blocks) {
        const QDir folder = QFileInfo(path_).absoluteDir();
        QJsonObject pictures;
        for (const markdown::Span& span : markdown::spansIn(blocks)) {
            if (span.kind != markdown::Span::Kind::Picture || pictures.contains(span.text))
                continue;
            onLine(span.line, [&] {
                if (files_)
                    *files_ << own::picturePath(span.text, folder);
                const QString stored = own::storedPicture(span.text, folder);
                pictureBytes_ += stored.size() / 4 * 3;
                if (pictureBytes_ > maxLecturePictureBytes)
                    throw Error("A lecture’s pictures may come to at most %1 MiB.",
                                maxLecturePictureBytes >> 20);
                pictures[span.text] = stored;
            });
        }
        return pictures;
    }

    LectureSlide slideOf(const markdown::SlideSource& source, bool first) {
        markdown::Blocks blocks = markdown::blocksOf(source.text, source.line);
        const markdown::Spans figures = markdown::takeSpans(blocks, isLiveFigure);
        std::erase_if(blocks, markdown::isBlank);
        tryFormulasIn(blocks);
        const QJsonObject pictures = picturesIn(blocks);
        const bool titled = !blocks.empty() && blocks.front().kind == BlockKind::Heading;
        if (first && titled)
            firstHeading_ = markdown::plainText(blocks.front().spans);
        if (figures.size() > 1)
            throw Error("Line %1: %2", figures[1].line,
                        i18n("A slide holds one live figure. Put “---” before this one."));
        if (!figures.empty())
            return onLine(figures.front().line,
                          [&] { return liveSlide(figures.front(), source, blocks, pictures); });

        Scene scene = ownScene(defaultScene(), withoutBlankEnds(source.text), pictures);
        const bool opening =
            first && titled && blocks.size() <= 4 &&
            std::ranges::all_of(blocks, [](const markdown::Block& block) {
                return block.kind == BlockKind::Heading ||
                       (block.kind == BlockKind::Paragraph && markdown::plainText(block.spans).size() < 80);
            });
        if (opening || markdown::isCentred(source.directives))
            own::controls::centred.set(true)(scene);
        for (const TextField& margin : {own::controls::header, own::controls::footer}) {
            const QString words = source.directives.value(margin.name);
            if (words != std::exchange(triedMargins_[margin.name], words))
                tryFormulasIn(markdown::blocksOf(words, source.line));
            if (!words.isEmpty())
                margin.set(words)(scene);
        }
        return LectureSlide(scene);
    }

    /// A plain heading is the figure's title, and one short paragraph its caption. More stands beside it.
    LectureSlide liveSlide(const markdown::Span& link, const markdown::SlideSource& source,
                           markdown::Blocks blocks, const QJsonObject& pictures) const {
        LectureSlide slide = slideOfLink(link.text, path_);
        if (!blocks.empty() && blocks.front().kind == BlockKind::Heading) {
            slide.setTitle(markdown::plainText(blocks.front().spans));
            if (isPlainWords(blocks.front()))
                blocks.erase(blocks.begin());
        }
        if (blocks.size() == 1 && blocks.front().kind == BlockKind::Paragraph &&
            isPlainWords(blocks.front()) && !hidesCaption(slide) &&
            markdown::plainText(blocks.front().spans).size() <= longestCaption) {
            setOwnCaption(slide, markdown::plainText(blocks.front().spans));
            blocks.clear();
        }
        QJsonObject fields = slide.json().toObject();
        fields["line"] = link.line;
        if (!blocks.empty())
            fields["markdown"] = withoutBlankEnds(withoutLiveFigure(source.text));
        if (!pictures.isEmpty())
            fields["pictures"] = pictures;
        return LectureSlide(QJsonValue(fields));
    }

    QString path_;
    QStringList* files_;
    QString firstHeading_;
    markdown::Directives triedMargins_;
    qsizetype pictureBytes_ = 0;
};

} // namespace

bool isMarkdownLecture(const QString& path) {
    return QStringList{"md", "markdown"}.contains(QFileInfo(path).suffix().toLower());
}

Lecture readMarkdownLecture(const QString& path, QStringList* pictures) {
    const std::string bytes = readFile(toPath(path), maxMarkdownBytes);
    try {
        const QString text = asText(decodedText(bytes));
        if (const qsizetype zero = text.indexOf(QChar()); zero >= 0)
            throw Error("Line %1 is not Unicode text. If the file has another encoding, save it as UTF-8.",
                        text.left(zero).count('\n') + 1);
        const Lecture lecture = MarkdownReader(path, pictures).lecture(text);
        if (lecture.slides.isEmpty())
            throw Error("The lecture has no slides yet.");
        return lecture;
    } catch (const Error& failure) {
        throw Error("%1: %2", QFileInfo(path).fileName(), describe(failure));
    }
}

Lecture readAnyLecture(const QString& path) {
    return isMarkdownLecture(path) ? readMarkdownLecture(path) : readLecture(path);
}

Lecture withoutLineNumbers(Lecture lecture) {
    for (LectureSlide& slide : lecture.slides) {
        if (QJsonObject fields = slide.json().toObject(); fields.take("line").isDouble())
            slide = LectureSlide(QJsonValue(fields));
    }
    return lecture;
}

} // namespace attnlab
